import type { tagCalls } from '../../src-shared/tags/calls.ts';
import type { Handlers } from '../http/handler.ts';

export const tagHandlers: Handlers<typeof tagCalls> = {};
