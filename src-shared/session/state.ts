import { z } from 'zod';
import { SessionMetadata, Tokens } from './schemas.ts';

export type SignOutReason =
  'logout' | 'session_timeout' | 'session_ended' | 'password_expired' | 'password_changed';

/** The server's statement of the rule by which a password expired, and the password's dates. */
const PasswordExpiry = z.object({ rule: z.string(), dates: z.record(z.string(), z.string()) });

export interface SignedOut {
  phase: 'signed-out';
  reason: SignOutReason | null;
  expiry?: z.output<typeof PasswordExpiry> | undefined;
  /** After a time-out: how many P0 incidents have arrived since. */
  p0_count?: number;
}

/** What windows know of the session. It holds no token. */
export type SessionState =
  | { phase: 'restoring' }
  | SignedOut
  | { phase: 'active'; user_id: string }
  | { phase: 'warning'; user_id: string; deadline: number }
  /** Timed out while the server cannot be reached. */
  | { phase: 'locked'; user_id: string };

export const Credentials = Tokens.extend({
  session: SessionMetadata,
  refresh_at: z.number(),
  watch_token: z.string().nullish(),
  /** The stretched password, which unlocks the windows. */
  verifier: z.string().optional(),
});
export type Credentials = z.output<typeof Credentials>;

const Ending = z.object({
  reason: z.enum(['session_timeout', 'password_expired']),
  expiry: PasswordExpiry.optional(),
});

/** A session, or an ending that the login page explains. The next sign-in replaces either. */
export const Remembered = z.union([Credentials, Ending]);
export type Remembered = z.output<typeof Remembered>;

/** Where a session waits between starts. None of its functions fails. */
export interface Vault {
  load(): Promise<Remembered | null>;
  save(remembered: Remembered): Promise<void>;
  clear(): Promise<void>;
}

export const userIdOf = (state: SessionState): string | null =>
  'user_id' in state ? state.user_id : null;
