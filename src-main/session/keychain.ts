import type * as Keytar from 'keytar';
import { Credentials, type Vault } from '../../src-shared/session/state.ts';

const SERVICE = 'Picket';
/** A locked keychain waits on a prompt that nobody may answer. */
const PATIENCE = 15_000;

type Keychain = Pick<typeof Keytar, 'getPassword' | 'setPassword' | 'deletePassword'>;

// Loaded on use: on Linux, loading it fails without libsecret.
const loadKeytar = async (): Promise<Keychain> => (await import('keytar')).default;

/** Keeps a session in the system's keychain. Without one it keeps nothing, and reports that. */
export function keychainVault(account: string, report: (works: boolean) => void): Vault {
  let last: Promise<unknown> = Promise.resolve();

  // One at a time, so that a slow save cannot land after the clearing that followed it.
  async function withKeychain<Result>(
    work: (keychain: Keychain) => Promise<Result>,
  ): Promise<Result | null> {
    const attempt = last.then(loadKeytar).then(work);
    last = attempt.catch(() => {});
    let timer: NodeJS.Timeout | undefined;
    const timeOut = new Promise<never>((_, reject) => (timer = setTimeout(reject, PATIENCE)));
    try {
      const result = await Promise.race([attempt, timeOut]);
      report(true);
      return result;
    } catch {
      report(false);
      return null;
    } finally {
      clearTimeout(timer);
    }
  }

  return {
    async load() {
      const stored = await withKeychain((keychain) => keychain.getPassword(SERVICE, account));
      try {
        return Credentials.parse(JSON.parse(stored ?? ''));
      } catch {
        return null;
      }
    },
    async save(credentials) {
      await withKeychain((keychain) =>
        keychain.setPassword(SERVICE, account, JSON.stringify(credentials)),
      );
    },
    async clear() {
      await withKeychain((keychain) => keychain.deletePassword(SERVICE, account));
    },
  };
}
