import type { handoverCalls } from '../../src-shared/handovers/calls.ts';
import type { Handlers } from '../http/handler.ts';

export const handoverHandlers: Handlers<typeof handoverCalls> = {};
