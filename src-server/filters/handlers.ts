import type { filterCalls } from '../../src-shared/filters/calls.ts';
import type { Handlers } from '../http/handler.ts';

export const filterHandlers: Handlers<typeof filterCalls> = {};
