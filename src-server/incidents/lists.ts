import type { Page, Paging } from '../../src-shared/contract/lists.ts';
import type { Incident } from '../../src-shared/incidents/incident.ts';
import type {
  IncidentFilter,
  incidentListCalls,
  PriorityCounts,
} from '../../src-shared/incidents/lists.ts';
import type { Handlers, Viewer } from '../http/handler.ts';
import { type Prepared, prepareFilter } from '../query/prepare.ts';
import { scopeOf } from '../query/scope.ts';
import { readPage } from '../storage/queries.ts';
import type { IdQuery } from '../storage/scans.ts';
import { addUp, countByOrganisation, isCounted } from './counts.ts';
import { incidentTest, viewedIncidents } from './filter.ts';
import { getIncidents } from './queries.ts';
import { countQueue, listQueue } from './queue.ts';

/** Sorts the ids alone and then fetches the page's rows, which spares the sorter the wide ones. */
export const pageOfIncidents = (
  viewer: Viewer,
  query: IdQuery,
  paging: Paging,
  total?: Promise<number>,
): Promise<Page<Incident>> =>
  readPage(
    query,
    paging,
    (rows) =>
      getIncidents(
        viewer,
        rows.map(({ id }) => id),
      ),
    total,
  );

export const countByPriority = async (
  viewer: Viewer,
  filter: Prepared<IncidentFilter>,
): Promise<PriorityCounts> =>
  addUp(
    await countByOrganisation(viewer.sql, [
      { scope: scopeOf(viewer), test: incidentTest(viewer, filter) },
    ]),
  );

type ListHandlers = Handlers<typeof incidentListCalls>;

const listIncidents: ListHandlers['listIncidents'] = async (context, { body }) => {
  const view = await prepareFilter(context, 'incidents', body);
  // Even for few of them, the index of open incidents makes the walk a short one.
  const query = viewedIncidents(
    context,
    view,
    isCounted(incidentTest(context, view)) ? 'walk' : 'scan',
  );
  return pageOfIncidents(
    context,
    query,
    body,
    countByPriority(context, view).then(({ total }) => total),
  );
};

export const incidentListHandlers: ListHandlers = {
  listIncidents,
  searchIncidents: listIncidents,
  countIncidentsByPriority: async (context, { body }) =>
    countByPriority(context, await prepareFilter(context, 'incidents', body)),
  listQueue: (context, { body }) => listQueue(context, body),
  countQueue: (context, { body }) => countQueue(context, body),
};
