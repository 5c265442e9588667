import { z } from 'zod';
import { SessionMetadata, Tokens } from './schemas.ts';

export type SignOutReason = 'logout' | 'session_timeout' | 'session_ended' | 'password_expired';

/** What windows know of the session. It holds no token. */
export type SessionState =
  | { phase: 'restoring' }
  | { phase: 'signed-out'; reason: SignOutReason | null }
  | { phase: 'active'; user_id: string }
  | { phase: 'warning'; user_id: string; deadline: number };

export const Credentials = Tokens.extend({ session: SessionMetadata, refresh_at: z.number() });
export type Credentials = z.output<typeof Credentials>;

/** Where a session waits between starts. None of its functions fails. */
export interface Vault {
  load(): Promise<Credentials | null>;
  save(credentials: Credentials): Promise<void>;
  clear(): Promise<void>;
}

export const userIdOf = (state: SessionState): string | null =>
  'user_id' in state ? state.user_id : null;
