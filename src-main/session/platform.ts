import { randomUUID, scrypt } from 'node:crypto';
import path from 'node:path';
import { app, powerMonitor, shell } from 'electron';
import type { HostCore } from '../../src-shared/host/core.ts';
import type { SessionPlatform } from '../../src-shared/session/platform.ts';
import { SECOND } from '../../src-shared/time/clock.ts';
import { diskLocker } from '../offline/locker.ts';
import { keychainVault, lockerKey } from './keychain.ts';
import { visitWith } from './loopback.ts';

/** 32 MiB, three times over. */
const SCRYPT = { N: 2 ** 15, r: 8, p: 3, maxmem: 64 * 1024 * 1024 };

export const desktopPlatform = (core: () => HostCore): SessionPlatform => ({
  vaultFor: (account) =>
    keychainVault(account, (works) => core().update({ remembers_session: works })),
  stretch: (password, salt) =>
    new Promise((resolve, reject) =>
      scrypt(password, salt, 32, SCRYPT, (error, key) =>
        error ? reject(error) : resolve(key.toString('base64')),
      ),
    ),
  systemIdleTime: () => powerMonitor.getSystemIdleTime() * SECOND,
  lockerFor: (owner, report) =>
    diskLocker({
      root: path.join(app.getPath('userData'), 'offline'),
      owner,
      key: lockerKey(owner),
      report,
    }),
  newKey: randomUUID,
  visit: visitWith((url) => shell.openExternal(url)),
});
