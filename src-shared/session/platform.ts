import type { Locker } from '../offline/locker.ts';
import type { Vault } from './state.ts';

/** What a session needs of its host, where the desktop and a browser differ. */
export interface SessionPlatform {
  vaultFor: (account: string) => Vault;
  /** `owner` names a server and a user. `report` hears whether things can be stored. */
  lockerFor: (owner: string, report: (works: boolean) => void) => Locker;
  /** A random text that no other request will have. */
  newKey: () => string;
  /** A slow hash. Without one, windows cannot be unlocked offline, and so are never locked. */
  stretch?: (password: string, salt: string) => Promise<string>;
  /** Milliseconds since the user last did anything in any program. */
  systemIdleTime?: () => number;
  /** Gets the attention of someone who is not looking at the app. */
  notify?: (message: string) => void;
  /**
   * Listens on a loopback port, opens the address that `start` gives for it in the system's
   * browser, and resolves to the code that comes back. Without this, the window goes there itself.
   */
  visit?: (start: (port: number) => Promise<string>, signal: AbortSignal) => Promise<string>;
}
