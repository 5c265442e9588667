import type { HostCore } from '../../src-shared/host/core.ts';
import type { SessionPlatform } from '../../src-shared/session/platform.ts';
import { keychainVault } from './keychain.ts';

export const desktopPlatform = (core: () => HostCore): SessionPlatform => ({
  vaultFor: (account) =>
    keychainVault(account, (works) => core().update({ remembers_session: works })),
});
