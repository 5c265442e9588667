import { invalidField } from '../../../src-shared/contract/problem.ts';
import type { Keyring } from '../keys/keyring.ts';

interface Login {
  server: string | null;
  username: string | null;
}

/**
 * The sealed password to store. One that is left out is kept only for the same login: otherwise
 * anyone at this form could have it sent to a server of their own.
 */
export function passwordToStore(
  keyring: Keyring,
  wanted: Login & { password: string | undefined },
  stored: Login & { sealed: string | null },
): string | null {
  if (!wanted.server || !wanted.username) return null;
  if (wanted.password) return keyring.seal(wanted.password);
  const isSame = wanted.server === stored.server && wanted.username === stored.username;
  if (isSame && stored.sealed) return stored.sealed;
  const again = stored.sealed ? ' again, since the server or the user name has changed' : '';
  throw invalidField('password', `Enter the password${again}.`);
}
