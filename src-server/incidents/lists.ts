import type { Page, Paging } from '../../src-shared/contract/lists.ts';
import type { Incident } from '../../src-shared/incidents/incident.ts';
import type { Priority } from '../../src-shared/incidents/lifecycle.ts';
import type { IncidentFilter, incidentListCalls } from '../../src-shared/incidents/lists.ts';
import type { Handlers, Viewer } from '../http/handler.ts';
import { type Prepared, prepareFilter } from '../query/prepare.ts';
import { readPage } from '../storage/queries.ts';
import { filteredIncidents, type IncidentQuery, viewedIncidents } from './filter.ts';
import { getIncidents } from './queries.ts';

/** Sorts the ids alone and then fetches the page's rows, which spares the sorter the wide ones. */
export const pageOfIncidents = (
  viewer: Viewer,
  query: IncidentQuery,
  paging: Paging,
): Promise<Page<Incident>> =>
  readPage(query.select('id'), paging, (rows) =>
    getIncidents(
      viewer,
      rows.map(({ id }) => id),
    ),
  );

export type PriorityCounts = Record<`P${Priority}` | 'total', number>;

export function countByPriority(
  viewer: Viewer,
  filter: Prepared<IncidentFilter>,
): Promise<PriorityCounts> {
  return filteredIncidents(viewer, filter)
    .select(({ fn }) => [
      fn.countAll<number>().filterWhere('priority', '=', 0).as('P0'),
      fn.countAll<number>().filterWhere('priority', '=', 1).as('P1'),
      fn.countAll<number>().filterWhere('priority', '=', 2).as('P2'),
      fn.countAll<number>().as('total'),
    ])
    .executeTakeFirstOrThrow();
}

type ListHandlers = Handlers<typeof incidentListCalls>;

const listIncidents: ListHandlers['listIncidents'] = async (context, { body }) =>
  pageOfIncidents(
    context,
    viewedIncidents(context, await prepareFilter(context, 'incidents', body)),
    body,
  );

export const incidentListHandlers: ListHandlers = {
  listIncidents,
  searchIncidents: listIncidents,
  countIncidentsByPriority: async (context, { body }) =>
    countByPriority(context, await prepareFilter(context, 'incidents', body)),
};
