import { accountCalls } from './account.ts';
import { apiTokenCalls } from './api-tokens.ts';
import { passwordCalls, recoveryCalls } from './passwords.ts';
import { secondFactorCalls } from './second-factor.ts';
import { ssoCalls, ssoTripCalls } from './sso.ts';

/** What a window may call. None of these takes or returns a session's token. */
export const signInCalls = {
  ...accountCalls,
  ...apiTokenCalls,
  ...passwordCalls,
  ...secondFactorCalls,
  ...ssoCalls,
};

/** Hosts make these; windows cannot. */
export const signInTokenCalls = { ...recoveryCalls, ...ssoTripCalls };
