import { DONE } from '../../src-shared/contract/call.ts';
import { LIMITS } from '../../src-shared/contract/limits.ts';
import { notFound } from '../../src-shared/contract/problem.ts';
import type { incidentCalls } from '../../src-shared/incidents/calls.ts';
import type { Handlers } from '../http/handler.ts';
import { changeIncident } from './change.ts';
import { markRead } from './commands.ts';
import { refuseInconsistent } from './fields.ts';
import { findDetailed, getIncident, getIncidents, presentDetail } from './queries.ts';

export const incidentHandlers: Handlers<typeof incidentCalls> = {
  getIncident: (context, { params }) => getIncident(context, params.id),

  async getIncidentsByIds(context, { body }) {
    const items = await getIncidents(context, [...new Set(body.ids)]);
    return { items, total: items.length, page: 1, limit: LIMITS.pageRows };
  },

  editIncident: (context, { params, body }) =>
    context.command(async (command) => {
      const found = await findDetailed(command, params.id);
      refuseInconsistent(body);
      const saved = await changeIncident(command, found, body);
      const hasMoved = saved.managed_by !== found.managed_by;
      return hasMoved ? getIncident(command, params.id) : presentDetail(command, saved);
    }),

  markIncidentRead: (context, { params }) =>
    context.command(async (command) => {
      if ((await markRead(command, [params.id], true)) === 0) throw notFound('Incident');
      return DONE;
    }),
};
