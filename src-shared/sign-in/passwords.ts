import { z } from 'zod';
import { UserInOrganisation } from '../access/calls.ts';
import { defineCall, Done, Id, Instant } from '../contract/call.ts';
import { anyone, providerAdmin, read, signedIn, write } from '../contract/permissions.ts';
import { Email, NewPassword } from '../members/member.ts';
import { InOrganisation } from '../organisations/organisation.ts';
import { count } from '../text/count.ts';

export const MOST_REMEMBERED_PASSWORDS = 24;

export const PasswordPolicy = z.object({
  rotate_password: z.boolean().describe('Whether passwords expire'),
  password_rotate_days: z
    .int('Enter a whole number of days')
    .min(1, 'At least 1 day')
    .max(3650, 'At most 3,650 days'),
  reuse_password: z
    .int('Enter a whole number')
    .min(1, 'At least 1, which is the current password')
    .max(MOST_REMEMBERED_PASSWORDS, `At most ${MOST_REMEMBERED_PASSWORDS}`)
    .describe('How many of the latest passwords, the current one included, cannot be chosen'),
});
export type PasswordPolicy = z.output<typeof PasswordPolicy>;

export const DEFAULT_PASSWORD_POLICY: PasswordPolicy = {
  rotate_password: false,
  password_rotate_days: 90,
  reuse_password: 1,
};

export const describeHistory = ({ reuse_password }: PasswordPolicy): string =>
  reuse_password === 1 ? 'your last password' : `your last ${count(reuse_password, 'password')}`;

export const CurrentPassword = z.string().min(1, 'Enter your password').max(1024);
export const Secret = z.string().max(200);

const POLICY_PATH = '/api/v1/user/organizations/{org_id}/password-policy';
const PolicyReply = PasswordPolicy.extend({
  inherited: z.boolean().describe("True in a subgroup, which has its primary organisation's"),
});

export const passwordCalls = {
  getPasswordPolicy: defineCall({
    summary: "An organisation's password policy",
    method: 'GET',
    path: POLICY_PATH,
    permission: read('organisation'),
    params: InOrganisation,
    reply: PolicyReply,
  }),
  setPasswordPolicy: defineCall({
    summary: 'Change the password policy of a primary organisation and its subgroups',
    method: 'POST',
    path: POLICY_PATH,
    permission: write('organisation'),
    params: InOrganisation,
    body: PasswordPolicy.partial(),
    reply: PolicyReply,
  }),
  changePassword: defineCall({
    summary:
      "Change your password, or that of a member in your custody, and end that user's sessions",
    method: 'PUT',
    path: '/api/v1/user/users/{uid}/changepassword',
    permission: signedIn,
    params: z.object({ uid: Id }),
    body: z.object({
      current_password: CurrentPassword.optional().describe('Needed for your own'),
      new_password: NewPassword,
    }),
    reply: Done,
  }),
  requestPasswordReset: defineCall({
    summary: 'Mail a reset link. The answer is the same whether or not the address has an account',
    method: 'POST',
    path: '/api/v2/password-resets',
    permission: anyone,
    body: z.object({ email: Email }),
    reply: Done,
    requestsPerMinute: 20,
  }),
  checkPasswordReset: defineCall({
    summary: 'Whose password a reset link sets, if it is still good',
    method: 'POST',
    path: '/api/v2/password-resets/check',
    permission: anyone,
    body: z.object({ token: Secret }),
    reply: z.object({ email: z.string() }),
    requestsPerMinute: 60,
  }),
  resetPassword: defineCall({
    summary: 'Use a reset link. It sets the password, and signs nobody in',
    method: 'POST',
    path: '/api/v2/password-resets/redeem',
    permission: anyone,
    body: z.object({ token: Secret, new_password: NewPassword }),
    reply: Done,
    requestsPerMinute: 20,
  }),
  copyResetLink: defineCall({
    summary: 'Make a reset link for a member in your custody',
    method: 'POST',
    path: '/api/v2/password-resets/{org_id}/{uid}',
    permission: write('members'),
    params: UserInOrganisation,
    reply: z.object({ link: z.string(), expires_at: Instant }),
  }),
};

export const recoveryCalls = {
  recoverAccount: defineCall({
    summary: "What `picket reset-password` calls. It takes the running workspace's own secret only",
    method: 'POST',
    path: '/api/v2/account-recovery',
    permission: providerAdmin,
    body: z.object({
      email: Email.optional().describe("The workspace's owner when left out"),
      new_password: NewPassword,
      remove_second_factor: z.boolean().default(false),
    }),
    reply: z.object({ email: z.string(), has_second_factor: z.boolean() }),
  }),
};
