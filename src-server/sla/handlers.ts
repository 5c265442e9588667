import type { slaCalls } from '../../src-shared/sla/calls.ts';
import type { Handlers } from '../http/handler.ts';

export const slaHandlers: Handlers<typeof slaCalls> = {};
