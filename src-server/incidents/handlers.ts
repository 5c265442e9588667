import { DONE } from '../../src-shared/contract/call.ts';
import { LIMITS } from '../../src-shared/contract/limits.ts';
import { notFound } from '../../src-shared/contract/problem.ts';
import type { incidentCalls } from '../../src-shared/incidents/calls.ts';
import type { Handlers } from '../http/handler.ts';
import { changeIncident } from './change.ts';
import { markRead } from './commands.ts';
import { refuseInconsistent } from './fields.ts';
import { mergeIncidents, unmergeIncident } from './merging.ts';
import { outsideHandlers } from './outside.ts';
import {
  countByRuleVersion,
  findDetailed,
  getIncident,
  getIncidents,
  presentDetail,
} from './queries.ts';

export const incidentHandlers: Handlers<typeof incidentCalls> = {
  ...outsideHandlers,
  countIncidentsByRuleVersion: (context, { body }) => countByRuleVersion(context, body),
  countIncidentsByAlertRuleVersion: (context, { body }) => countByRuleVersion(context, body),

  mergeIncidents: (context, { params, body }) =>
    context.command(async (command) => {
      await mergeIncidents(command, params.id, body);
      return getIncident(command, params.id);
    }),

  unmergeIncident: (context, { params }) =>
    context.command(async (command) => {
      await unmergeIncident(command, params.id);
      return getIncident(command, params.id);
    }),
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
