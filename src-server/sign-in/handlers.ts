import type { signInCalls, signInTokenCalls } from '../../src-shared/sign-in/calls.ts';
import type { Handlers } from '../http/handler.ts';

export const signInHandlers: Handlers<typeof signInCalls & typeof signInTokenCalls> = {};
