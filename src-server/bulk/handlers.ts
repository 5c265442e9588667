import type { bulkCalls } from '../../src-shared/bulk/calls.ts';
import type { Handlers } from '../http/handler.ts';

export const bulkHandlers: Handlers<typeof bulkCalls> = {};
