import { DONE } from '../../src-shared/contract/call.ts';
import { LIMITS } from '../../src-shared/contract/limits.ts';
import type { incidentCalls } from '../../src-shared/incidents/calls.ts';
import { listActivity } from '../activity/activity.ts';
import type { Handlers } from '../http/handler.ts';
import { addComment, editIncident, markRead } from './commands.ts';
import { viewedIncidents } from './filter.ts';
import {
  countByPriority,
  findIncident,
  getIncident,
  getIncidents,
  pageOfIncidents,
} from './queries.ts';

type IncidentHandlers = Handlers<typeof incidentCalls>;

const listIncidents: IncidentHandlers['listIncidents'] = (context, { body }) =>
  pageOfIncidents(context, viewedIncidents(context, body), body);

export const incidentHandlers: IncidentHandlers = {
  listIncidents,
  searchIncidents: listIncidents,
  countIncidentsByPriority: (context, { body }) => countByPriority(context, body),
  getIncident: (context, { params }) => getIncident(context, params.id),

  async getIncidentsByIds(context, { body }) {
    const items = await getIncidents(context, [...new Set(body.ids)]);
    return { items, total: items.length, page: 1, limit: LIMITS.pageRows };
  },

  async listIncidentActivity(context, { params, query }) {
    await findIncident(context, params.id);
    return listActivity(context, params.id, query);
  },

  editIncident: (context, { params, body }) =>
    context.command(async (command) => {
      await editIncident(command, params.id, body);
      return getIncident(command, params.id);
    }),

  commentOnIncident: (context, { params, body }) =>
    context.command(async (command) => ({
      id: await addComment(command, params.id, body.comment),
    })),

  markIncidentRead: (context, { params }) =>
    context.command(async (command) => {
      await markRead(command, params.id);
      return DONE;
    }),
};
