import type { relatedCalls } from '../../src-shared/related/calls.ts';
import type { Handlers } from '../http/handler.ts';

export const relatedHandlers: Handlers<typeof relatedCalls> = {};
