import { createHmac, hash, randomBytes } from 'node:crypto';

/** The prefix says what a secret is for, to people and to secret scanners. */
export const newSecret = (prefix: string): string =>
  `${prefix}_${randomBytes(32).toString('base64url')}`;

/** A secret that can be made again, but only by someone who has both the seed and the salt. */
export const deriveSecret = (prefix: string, seed: string, salt: string): string =>
  `${prefix}_${createHmac('sha256', seed).update(`${prefix} ${salt}`).digest('base64url')}`;

/** Secrets are stored and compared as digests. They are random, so a fast hash is enough. */
export const digestOf = (secret: string): string => hash('sha256', secret, 'base64url');
