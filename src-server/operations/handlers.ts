import type { operationCalls } from '../../src-shared/operations/calls.ts';
import type { Handlers } from '../http/handler.ts';

export const operationHandlers: Handlers<typeof operationCalls> = {};
