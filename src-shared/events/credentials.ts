import { z } from 'zod';
import type { ModuleKey } from './modules.ts';

export const CredentialStatus = z.enum([
  'working',
  'not-validated',
  'url-not-accessible',
  'unprocessable',
  'invalid',
  'contains-vip-email',
]);
export type CredentialStatus = z.output<typeof CredentialStatus>;

export const CREDENTIAL_STATUS_NAMES: Record<CredentialStatus, string> = {
  working: 'Working',
  'not-validated': 'Not validated',
  'url-not-accessible': 'URL not accessible',
  unprocessable: 'Unprocessable',
  invalid: 'Invalid/changed',
  'contains-vip-email': 'Contains VIP email',
};

export const holdsCredentials = (module: ModuleKey): boolean =>
  module === 'credentials' || module === 'stealer-logs';

export const SecretKind = z.enum(['password', 'cookies', 'secret', 'raw_data']);
export type SecretKind = z.output<typeof SecretKind>;

export const SECRET_NAMES: Record<SecretKind, string> = {
  password: 'Password',
  cookies: 'Cookies',
  secret: 'Key or token',
  raw_data: 'Raw data',
};

/** Stands for a secret, whatever its length. */
export const MASK = '••••••••';
