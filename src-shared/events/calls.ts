import { ById, defineCall } from '../contract/call.ts';
import { read } from '../contract/permissions.ts';
import { EventDetail } from './event.ts';

export const eventCalls = {
  getEvent: defineCall({
    summary: 'One event with its evidence',
    method: 'GET',
    path: '/api/v2/events/{id}',
    permission: read('events'),
    params: ById,
    reply: EventDetail,
  }),
};
