import type { eventCalls } from '../../src-shared/events/calls.ts';
import type { Handlers } from '../http/handler.ts';
import { getEvent } from './queries.ts';

export const eventHandlers: Handlers<typeof eventCalls> = {
  getEvent: (context, { params }) => getEvent(context, params.id),
};
