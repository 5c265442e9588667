import type {
  IncidentFilter,
  incidentListCalls,
  PriorityCounts,
} from '../../src-shared/incidents/lists.ts';
import type { Handlers, Viewer } from '../http/handler.ts';
import { type Prepared, prepareFilter } from '../query/prepare.ts';
import { scopeOf } from '../query/scope.ts';
import { readPage } from '../storage/queries.ts';
import { addUp, countByOrganisation, isCounted } from './counts.ts';
import { incidentTest, viewedIncidents } from './filter.ts';
import { getIncidents } from './queries.ts';
import { countQueue, listQueue } from './queue.ts';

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
  // Sorting the ids alone spares the sorter the wide rows.
  return readPage(
    query,
    body,
    (rows) =>
      getIncidents(
        context,
        rows.map(({ id }) => id),
      ),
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
