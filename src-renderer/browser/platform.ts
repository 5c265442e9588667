import { del, get, set } from 'idb-keyval';
import type { SessionPlatform } from '../../src-shared/session/platform.ts';
import { Remembered } from '../../src-shared/session/state.ts';

import { randomKey } from '../host/keys.ts';
import { browserLocker } from './locker.ts';

// Storage can be refused, in a private window for one. Then nothing outlives the last tab.
export const ignore = (): void => {};

async function stretch(password: string, salt: string): Promise<string> {
  const encoder = new TextEncoder();
  const key = await crypto.subtle.importKey('raw', encoder.encode(password), 'PBKDF2', false, [
    'deriveBits',
  ]);
  const recipe = {
    name: 'PBKDF2',
    hash: 'SHA-256',
    salt: encoder.encode(salt),
    iterations: 600_000,
  };
  return new Uint8Array(await crypto.subtle.deriveBits(recipe, key, 256)).join();
}

export const browserPlatform: SessionPlatform = {
  // The real tokens are cookies that no script can read. The verifier stays in memory, because a
  // browser's storage is a plain file.
  vaultFor: (account) => ({
    load: async () => Remembered.safeParse(await get(account).catch(ignore)).data ?? null,
    save: (remembered) => set(account, { ...remembered, verifier: undefined }).catch(ignore),
    clear: () => del(account).catch(ignore),
  }),
  lockerFor: browserLocker,
  newKey: randomKey,
  stretch: isSecureContext ? stretch : undefined,
};
