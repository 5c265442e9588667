import { randomBytes } from 'node:crypto';
import type * as Keytar from 'keytar';
import { Remembered, type Vault } from '../../src-shared/session/state.ts';

const SERVICE = 'Picket';
const KEY_SERVICE = 'Picket offline';
/** A locked keychain waits on a prompt that nobody may answer. */
const PATIENCE = 15_000;

type Keychain = Pick<typeof Keytar, 'getPassword' | 'setPassword' | 'deletePassword'>;

// Loaded on use: on Linux, loading it fails without libsecret.
const loadKeytar = async (): Promise<Keychain> => (await import('keytar')).default;

let last: Promise<unknown> = Promise.resolve();

/** One at a time, so that a slow save cannot land after the clearing that followed it. */
async function withKeychain<Result>(
  work: (keychain: Keychain) => Promise<Result>,
  report?: (works: boolean) => void,
): Promise<Result | null> {
  const attempt = last.then(loadKeytar).then(work);
  last = attempt.catch(() => {});
  let timer: NodeJS.Timeout | undefined;
  const timeOut = new Promise<never>((_, reject) => (timer = setTimeout(reject, PATIENCE)));
  try {
    const result = await Promise.race([attempt, timeOut]);
    report?.(true);
    return result;
  } catch {
    report?.(false);
    return null;
  } finally {
    clearTimeout(timer);
  }
}

/** Keeps a session in the system's keychain. Without one it keeps nothing, and reports that. */
export function keychainVault(account: string, report: (works: boolean) => void): Vault {
  return {
    async load() {
      const stored = await withKeychain((it) => it.getPassword(SERVICE, account), report);
      try {
        return Remembered.parse(JSON.parse(stored ?? ''));
      } catch {
        return null;
      }
    },
    async save(remembered) {
      await withKeychain(
        (it) => it.setPassword(SERVICE, account, JSON.stringify(remembered)),
        report,
      );
    },
    async clear() {
      await withKeychain((it) => it.deletePassword(SERVICE, account), report);
    },
  };
}

/** The key to one user's files for one server, made on first use. Null without a keychain. */
export const lockerKey = (owner: string): Promise<Buffer | null> =>
  withKeychain(async (keychain) => {
    const stored = await keychain.getPassword(KEY_SERVICE, owner);
    if (stored) return Buffer.from(stored, 'base64');
    const key = randomBytes(32);
    await keychain.setPassword(KEY_SERVICE, owner, key.toString('base64'));
    return key;
  });
