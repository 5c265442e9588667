import type { Vault } from './state.ts';

/** What a session needs of its host, where the desktop and a browser differ. */
export interface SessionPlatform {
  vaultFor: (account: string) => Vault;
}
