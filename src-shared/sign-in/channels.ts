import { z } from 'zod';
import { SignIn } from '../session/schemas.ts';

/** The bridge's channels that begin, keep and end a session. */
export const SIGN_IN_CHANNELS = {
  signIn: SignIn,
  signOut: z.null(),
  reportInteraction: z.null(),
  extendSession: z.null(),
};

/** A channel that is left out answers nothing. */
export type SignInReplies = object;
