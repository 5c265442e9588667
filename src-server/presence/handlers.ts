import type { presenceCalls } from '../../src-shared/presence/calls.ts';
import type { Handlers } from '../http/handler.ts';

export const presenceHandlers: Handlers<typeof presenceCalls> = {};
