import { del, get, set, update } from 'idb-keyval';
import type { Locker } from '../../src-shared/offline/locker.ts';

const CIPHER = { name: 'AES-GCM', length: 256 };

/** No script can read this key out. The browser's own files hold it, as there is no keychain. */
async function keyFor(owner: string): Promise<CryptoKey | undefined> {
  const fresh = await crypto.subtle.generateKey(CIPHER, false, ['encrypt', 'decrypt']);
  await update<CryptoKey>(`key ${owner}`, (known) => known ?? fresh);
  return get<CryptoKey>(`key ${owner}`);
}

export function browserLocker(owner: string, report: (works: boolean) => void): Locker {
  const key = keyFor(owner).catch(() => undefined);
  void key.then((secret) => report(secret !== undefined));
  const recipe = (name: string, iv: Uint8Array<ArrayBuffer>): AesGcmParams => ({
    name: CIPHER.name,
    iv,
    additionalData: new TextEncoder().encode(name),
  });
  return {
    async read(name) {
      try {
        const secret = await key;
        const stored = await get<[Uint8Array<ArrayBuffer>, ArrayBuffer]>(`${name} ${owner}`);
        if (!secret || !stored) return null;
        const [iv, sealed] = stored;
        return new TextDecoder().decode(
          await crypto.subtle.decrypt(recipe(name, iv), secret, sealed),
        );
      } catch {
        return null;
      }
    },

    async write(name, text) {
      try {
        const secret = await key;
        if (!secret) return;
        if (text === null) return await del(`${name} ${owner}`);
        const iv = crypto.getRandomValues(new Uint8Array(12));
        const plain = new TextEncoder().encode(text);
        await set(`${name} ${owner}`, [
          iv,
          await crypto.subtle.encrypt(recipe(name, iv), secret, plain),
        ]);
        report(true);
      } catch {
        report(false);
      }
    },
  };
}
