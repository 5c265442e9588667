import { del, get, set } from 'idb-keyval';
import type { SessionPlatform } from '../../src-shared/session/platform.ts';
import { Credentials } from '../../src-shared/session/state.ts';

// Storage can be refused, in a private window for one. Then nothing outlives the last tab.
export const ignore = (): void => {};

export const browserPlatform: SessionPlatform = {
  // It holds the request token alone. The real tokens are cookies that no script can read.
  vaultFor: (account) => ({
    load: async () => Credentials.safeParse(await get(account).catch(ignore)).data ?? null,
    save: (credentials) => set(account, credentials).catch(ignore),
    clear: () => del(account).catch(ignore),
  }),
};
