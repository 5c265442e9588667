import { z } from 'zod';
import { ById, defineCall, Done, Id } from '../contract/call.ts';
import { LIMITS } from '../contract/limits.ts';
import { pageOf } from '../contract/lists.ts';
import { read, write } from '../contract/permissions.ts';
import { Incident, IncidentDetail, IncidentEdit } from './incident.ts';

export const incidentCalls = {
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
