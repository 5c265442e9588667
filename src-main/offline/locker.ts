import { createCipheriv, createDecipheriv, createHash, randomBytes } from 'node:crypto';
import { mkdir, open, readFile, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import type { Locker } from '../../src-shared/offline/locker.ts';

const CIPHER = 'aes-256-gcm';
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

export interface DiskLockerOptions {
  root: string;
  /** The server and the user. */
  owner: string;
  /** Null without a keychain. Then nothing is written, and what is there is left for later. */
  key: Promise<Buffer | null>;
  report: (works: boolean) => void;
}

/** Each file is bound to its owner and its name, so that it cannot stand in for another. */
export function diskLocker({ root, owner, key, report }: DiskLockerOptions): Locker {
  const folder = path.join(root, createHash('sha256').update(owner).digest('hex').slice(0, 32));
  void key.then((secret) => report(secret !== null));

  async function seal(secret: Buffer, name: string, text: string): Promise<void> {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv(CIPHER, secret, nonce).setAAD(Buffer.from(`${owner} ${name}`));
    const sealed = [nonce, cipher.update(text), cipher.final(), cipher.getAuthTag()];
    await mkdir(folder, { recursive: true, mode: 0o700 });
    const partial = path.join(folder, `${name}.part`);
    const file = await open(partial, 'w', 0o600);
    try {
      await file.writeFile(Buffer.concat(sealed));
      await file.sync();
    } finally {
      await file.close();
    }
    await rename(partial, path.join(folder, name));
  }

  return {
    async read(name) {
      const secret = await key;
      if (!secret) return null;
      try {
        const bytes = await readFile(path.join(folder, name));
        const decipher = createDecipheriv(CIPHER, secret, bytes.subarray(0, NONCE_BYTES))
          .setAAD(Buffer.from(`${owner} ${name}`))
          .setAuthTag(bytes.subarray(-TAG_BYTES));
        const plain = decipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES));
        return Buffer.concat([plain, decipher.final()]).toString();
      } catch {
        return null;
      }
    },

    async write(name, text) {
      const secret = await key;
      // Unsent work that could not be read is still someone's. A cache is not.
      if (!secret && name !== 'cache') return;
      try {
        if (text === null) await rm(path.join(folder, name), { force: true });
        else if (secret) await seal(secret, name, text);
        report(secret !== null);
      } catch {
        report(false);
      }
    },
  };
}
