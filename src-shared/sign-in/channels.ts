import { z } from 'zod';
import { Id } from '../contract/call.ts';
import { SignIn } from '../session/schemas.ts';
import { CurrentPassword } from './passwords.ts';
import { SsoLookUp, SsoProof, type SsoResult, type SsoTrip } from './sso.ts';

export const SsoErrand = z.discriminatedUnion('purpose', [
  SsoLookUp.extend({ purpose: z.literal('sign-in') }),
  z.object({ purpose: z.enum(['link', 'test']), org_id: Id }),
]);
export type SsoErrand = z.output<typeof SsoErrand>;

/** The bridge's channels that begin, keep and end a session. */
export const SIGN_IN_CHANNELS = {
  signIn: SignIn,
  signOut: z.null(),
  reportInteraction: z.null(),
  extendSession: z.null(),
  refetchToken: z.null(),
  unlock: z.object({ password: CurrentPassword }),
  startSso: SsoErrand,
  finishSso: SsoProof,
  cancelSso: z.null(),
};

/** A channel that is left out answers nothing. */
export interface SignInReplies {
  /** The desktop makes the whole trip. A browser's tab is given it to make, and then finishes. */
  startSso: SsoResult | SsoTrip;
  finishSso: SsoResult;
}
