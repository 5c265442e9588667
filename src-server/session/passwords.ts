import { newSecret } from './secrets.ts';

/** Argon2id, with the library's defaults: 19 MiB, two passes. */
export async function hashPassword(password: string): Promise<string> {
  const { hash } = await import('@node-rs/argon2');
  return hash(password.normalize('NFKC'));
}

let decoy: Promise<string> | undefined;

/** Takes as long for an unknown account as for a known one. */
export async function passwordMatches(stored: string | null, password: string): Promise<boolean> {
  decoy ??= hashPassword(newSecret('decoy'));
  const { verify } = await import('@node-rs/argon2');
  return verify(stored ?? (await decoy), password.normalize('NFKC'));
}
