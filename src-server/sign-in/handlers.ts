import type { signInCalls, signInTokenCalls } from '../../src-shared/sign-in/calls.ts';
import type { Handlers } from '../http/handler.ts';
import { accountHandlers } from './account-handlers.ts';
import { apiTokenHandlers } from './api-token-handlers.ts';
import { passwordHandlers } from './password-handlers.ts';
import { secondFactorHandlers } from './second-factor-handlers.ts';
import { ssoHandlers } from './sso-handlers.ts';

export const signInHandlers: Handlers<typeof signInCalls & typeof signInTokenCalls> = {
  ...accountHandlers,
  ...apiTokenHandlers,
  ...passwordHandlers,
  ...secondFactorHandlers,
  ...ssoHandlers,
};
