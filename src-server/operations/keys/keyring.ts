import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto';
import { refusal } from '../../../src-shared/contract/problem.ts';

/** Keeps secrets at rest unreadable to whoever has the database but not the data key. */
export interface Keyring {
  /** Says nothing about the key itself, so it may be stored and shown. */
  readonly keyId: string;
  seal(text: string): string;
  open(sealed: string): string;
}

const CIPHER = 'aes-256-gcm';
const NONCE_BYTES = 12;
const TAG_BYTES = 16;
/** The format's version, the key's id, and the nonce, ciphertext and tag together. */
const SEALED = /^sealed1\.([0-9a-f]{16})\.([\w-]+)$/;

export const isSealed = (value: unknown): boolean =>
  typeof value === 'string' && SEALED.test(value);

export function createKeyring(material: string): Keyring {
  const derive = (purpose: string, length: number): Buffer =>
    Buffer.from(hkdfSync('sha256', material, '', `picket ${purpose}`, length));
  const key = derive('data key', 32);
  const keyId = derive('key id', 8).toString('hex');

  return {
    keyId,
    seal(text) {
      const nonce = randomBytes(NONCE_BYTES);
      const cipher = createCipheriv(CIPHER, key, nonce);
      const parts = [nonce, cipher.update(text, 'utf8'), cipher.final(), cipher.getAuthTag()];
      return `sealed1.${keyId}.${Buffer.concat(parts).toString('base64url')}`;
    },
    open(sealed) {
      const [, sealedBy = keyId, encoded = ''] = SEALED.exec(sealed) ?? [];
      if (sealedBy !== keyId) {
        throw refusal(
          'wrong_state',
          `A stored secret was sealed with the data key ${sealedBy}, and this server has ` +
            `${keyId}. Put the earlier key file back, or enter the secret again.`,
        );
      }
      try {
        const bytes = Buffer.from(encoded, 'base64url');
        const nonce = bytes.subarray(0, NONCE_BYTES);
        const decipher = createDecipheriv(CIPHER, key, nonce, { authTagLength: TAG_BYTES });
        decipher.setAuthTag(bytes.subarray(-TAG_BYTES));
        const start = decipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES));
        return Buffer.concat([start, decipher.final()]).toString('utf8');
      } catch {
        throw refusal('wrong_state', 'A stored secret is damaged. Enter it again.');
      }
    },
  };
}
