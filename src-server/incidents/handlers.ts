import { DONE } from '../../src-shared/contract/call.ts';
import { LIMITS } from '../../src-shared/contract/limits.ts';
import type { incidentCalls } from '../../src-shared/incidents/calls.ts';
import type { Handlers } from '../http/handler.ts';
import { editIncident, markRead } from './commands.ts';
import { getIncident, getIncidents } from './queries.ts';

export const incidentHandlers: Handlers<typeof incidentCalls> = {
  getIncident: (context, { params }) => getIncident(context, params.id),

  async getIncidentsByIds(context, { body }) {
    const items = await getIncidents(context, [...new Set(body.ids)]);
    return { items, total: items.length, page: 1, limit: LIMITS.pageRows };
  },

  editIncident: (context, { params, body }) =>
    context.command(async (command) => {
      await editIncident(command, params.id, body);
      return getIncident(command, params.id);
    }),

  markIncidentRead: (context, { params }) =>
    context.command(async (command) => {
      await markRead(command, params.id);
      return DONE;
    }),
};
