import { z } from 'zod';

export const CredentialStatus = z.enum([
  'working',
  'not-validated',
  'url-not-accessible',
  'unprocessable',
  'invalid',
  'contains-vip-email',
]);
export type CredentialStatus = z.output<typeof CredentialStatus>;
