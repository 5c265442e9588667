import type { shellCalls } from '../../src-shared/shell/calls.ts';
import type { Handlers } from '../http/handler.ts';

export const shellHandlers: Handlers<typeof shellCalls> = {};
