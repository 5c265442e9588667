import { z } from 'zod';
import { UserInOrganisation } from '../access/calls.ts';
import { defineCall, Done, text } from '../contract/call.ts';
import { signedIn, write } from '../contract/permissions.ts';
import { CurrentPassword } from './passwords.ts';

export const FactorKind = z.enum(['totp', 'email']);
export type FactorKind = z.output<typeof FactorKind>;

export const Code = text(40).min(1, 'Enter the code');

const WithPassword = z.object({ password: CurrentPassword });
const RecoveryCodes = z.object({
  recovery_codes: z.array(z.string()).describe('Shown this once. Each stands in for one code'),
});

export const secondFactorCalls = {
  beginSecondFactor: defineCall({
    summary: 'Start setting up an authenticator app or e-mailed codes',
    method: 'POST',
    path: '/api/v2/second-factor',
    permission: signedIn,
    body: WithPassword.extend({ kind: FactorKind }),
    reply: z.object({
      authenticator: z
        .object({ key: z.string().describe('Base32'), uri: z.string().describe('For a QR code') })
        .nullable()
        .describe('Null when a code was mailed instead'),
    }),
  }),
  confirmSecondFactor: defineCall({
    summary: 'Turn the second factor on, with its first code',
    method: 'POST',
    path: '/api/v2/second-factor/confirm',
    permission: signedIn,
    body: z.object({ code: Code }),
    reply: RecoveryCodes,
  }),
  renewRecoveryCodes: defineCall({
    summary: 'Replace your recovery codes',
    method: 'POST',
    path: '/api/v2/second-factor/recovery-codes',
    permission: signedIn,
    body: WithPassword,
    reply: RecoveryCodes,
  }),
  removeSecondFactor: defineCall({
    summary: 'Turn your second factor off',
    method: 'POST',
    path: '/api/v2/second-factor/remove',
    permission: signedIn,
    body: WithPassword,
    reply: Done,
  }),
  resetSecondFactor: defineCall({
    summary: 'Turn off the second factor of a member in your custody, and end their sessions',
    method: 'DELETE',
    path: '/api/v2/second-factor/{org_id}/{uid}',
    permission: write('members'),
    params: UserInOrganisation,
    reply: Done,
  }),
};
