import { hash, verify } from '@node-rs/argon2';
import { newSecret } from './secrets.ts';

/** Argon2id, with the library's defaults: 19 MiB, two passes. */
export const hashPassword = (password: string): Promise<string> => hash(password.normalize('NFKC'));

let decoy: Promise<string> | undefined;

/** Takes as long for an unknown account as for a known one. */
export async function passwordMatches(stored: string | null, password: string): Promise<boolean> {
  decoy ??= hashPassword(newSecret('decoy'));
  return verify(stored ?? (await decoy), password.normalize('NFKC'));
}
