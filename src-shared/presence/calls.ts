import { z } from 'zod';
import { ById, defineCall, Done, Id } from '../contract/call.ts';
import { read } from '../contract/permissions.ts';
import { SECOND } from '../time/clock.ts';

export const VIEW_RENEWAL = 30 * SECOND;
export const VIEW_LIFE = 75 * SECOND;

const OfView = ById.extend({ view_id: Id.describe("The caller's own name for one window") });

export const presenceCalls = {
  listIncidentViewers: defineCall({
    summary: 'Who else has an incident open',
    method: 'GET',
    path: '/api/v2/incidents/{id}/viewers',
    permission: read('incidents'),
    params: ById,
    reply: z.object({
      items: z.array(z.object({ id: Id, name: z.string(), logo_url: z.string().nullable() })),
    }),
  }),
  viewIncident: defineCall({
    summary: 'Say that the caller has an incident open, which holds for 75 seconds',
    method: 'PUT',
    path: '/api/v2/incidents/{id}/viewers/{view_id}',
    permission: read('incidents'),
    params: OfView,
    reply: Done,
  }),
  leaveIncident: defineCall({
    summary: 'Say that the caller no longer has it open',
    method: 'DELETE',
    path: '/api/v2/incidents/{id}/viewers/{view_id}',
    permission: read('incidents'),
    params: OfView,
    reply: Done,
  }),
};
