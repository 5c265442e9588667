import { z } from 'zod';
import { ById, defineCall, Done, Id } from '../contract/call.ts';
import { LIMITS } from '../contract/limits.ts';
import { oneOrMany, pageOf, Paging } from '../contract/lists.ts';
import { read, write } from '../contract/permissions.ts';
import { CommentText, Incident, IncidentDetail, IncidentEdit } from './incident.ts';
import { MOST_MERGED } from './merging.ts';
import { outsideCalls } from './outside.ts';

const countIncidentsByRuleVersion = defineCall({
  summary: 'How many incidents each version of these alert rules made',
  method: 'POST',
  path: '/api/v2/incidents/incidents/v2/search-rule/version/count',
  permission: read('incidents'),
  body: Paging.extend({
    search_rule_id: oneOrMany(Id).describe('Every rule when left out'),
    _version: z.int().min(1).max(1e9).optional(),
  }),
  reply: pageOf(z.object({ search_rule_id: Id, _version: z.int(), incident_count: z.int() })),
});

export const incidentCalls = {
  ...outsideCalls,
  countIncidentsByRuleVersion,
  countIncidentsByAlertRuleVersion: defineCall({
    ...countIncidentsByRuleVersion,
    path: '/api/v2/incidents/incidents/alert-rule/version/count',
  }),
  mergeIncidents: defineCall({
    summary: 'Merge other incidents of the same module into this one',
    method: 'POST',
    path: '/api/v2/incidents/{id}/merge',
    permission: write('incidents'),
    params: ById,
    body: z.strictObject({
      ids: z.array(Id).min(1).max(MOST_MERGED, `A merge takes at most ${MOST_MERGED} incidents`),
      comment: CommentText.optional(),
    }),
    reply: IncidentDetail,
  }),
  unmergeIncident: defineCall({
    summary: 'Take a merged incident out again, with its events',
    method: 'POST',
    path: '/api/v2/incidents/{id}/unmerge',
    permission: write('incidents'),
    params: ById,
    reply: IncidentDetail,
  }),
  getIncidentsByIds: defineCall({
    summary: 'Incidents by their ids',
    method: 'POST',
    path: '/api/v2/incidents/incidents/ids',
    permission: read('incidents'),
    body: z.object({ ids: z.array(Id).max(LIMITS.pageRows) }),
    reply: pageOf(Incident),
  }),
  getIncident: defineCall({
    summary: 'One incident',
    method: 'GET',
    path: '/api/v2/incidents/{id}',
    permission: read('incidents'),
    params: ById,
    reply: IncidentDetail,
  }),
  editIncident: defineCall({
    summary: 'Change an incident; 409 if one of the same fields changed since `revision`',
    method: 'PATCH',
    path: '/api/v2/incidents/{id}',
    permission: write('incidents'),
    params: ById,
    body: IncidentEdit,
    reply: IncidentDetail,
  }),
  markIncidentRead: defineCall({
    summary: 'Mark an incident as read by the caller',
    method: 'PUT',
    path: '/api/v2/incidents/{id}/read',
    permission: read('incidents'),
    params: ById,
    reply: Done,
  }),
};
