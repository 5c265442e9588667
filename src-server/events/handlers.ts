import type { eventCalls } from '../../src-shared/events/calls.ts';
import type { Handlers } from '../http/handler.ts';
import { getEvent, listEvents } from './queries.ts';

export const eventHandlers: Handlers<typeof eventCalls> = {
  listEvents: (context, { body }) => listEvents(context, body),
  getEvent: (context, { params }) => getEvent(context, params.id),
};
