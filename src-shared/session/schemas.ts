import { z } from 'zod';
import { Id, text } from '../contract/call.ts';
import { NewPassword, Role } from '../members/member.ts';
import { Organisation } from '../organisations/organisation.ts';
import { User } from '../users/user.ts';

export const HEARTBEAT_INTERVAL = 10_000;
export const INTERACTION_THROTTLE = 1000;
export const EXTENDED_MINUTES = 30;
export const ACCESS_TOKEN_MINUTES = 30;

const Minutes = z
  .number()
  .min(0.1, 'At least 0.1 minutes')
  .max(10_080, 'At most 10,080 minutes, which is a week');

const InactivityTimes = z.object({
  inactivity_interval: Minutes.describe('Minutes without activity before the warning'),
  inactivity_modal_timeout: Minutes.describe('Minutes from the warning to signing out'),
});
type InactivityTimes = z.output<typeof InactivityTimes>;

export const SessionPolicy = InactivityTimes.extend({
  session_management: z.boolean().describe('Whether inactivity ends a session at all'),
  system_activity: z.boolean().describe('Whether the desktop app counts activity in any program'),
  refresh_threshold: z
    .int()
    .min(20_000, 'At least 20 seconds')
    .max(900_000, 'At most 900 seconds')
    .describe('How many milliseconds before its expiry an access token is refreshed'),
});
export type SessionPolicy = z.output<typeof SessionPolicy>;

export const DEFAULT_SESSION_FLAGS: Omit<SessionPolicy, keyof InactivityTimes> = {
  session_management: true,
  system_activity: false,
  refresh_threshold: 60_000,
};

export const DEFAULT_SESSION_POLICY: Record<'local' | 'team', InactivityTimes> = {
  local: { inactivity_interval: EXTENDED_MINUTES, inactivity_modal_timeout: 2 },
  team: { inactivity_interval: 2, inactivity_modal_timeout: 2 },
};

export const SessionMetadata = SessionPolicy.extend({
  uid: Id,
  iat: z.int().describe('When the access token was issued, in seconds since 1970'),
  at_exp: z.int().nullable().describe('When it expires; null for a token that does not'),
  heartbeat_interval: z.int().describe('Milliseconds'),
  session_duration: z.number().describe("An access token's life in minutes"),
  extended_session: z.boolean().describe('Whether the warning waits 30 minutes or more'),
  session_management_version: z.int().describe('2, or 0 while session management is off'),
  env: z.enum(['local', 'team']),
});
export type SessionMetadata = z.output<typeof SessionMetadata>;

/** A desktop app or a script gets two tokens. A browser gets cookies and a request token. */
export const Delivery = z.enum(['bearer', 'cookie']);
export type Delivery = z.output<typeof Delivery>;

export const Tokens = z.object({
  access_token: z.string().nullable(),
  refresh_token: z.string().nullable(),
  request_token: z.string().nullable(),
});
export type Tokens = z.output<typeof Tokens>;

export const Grant = Tokens.extend({
  watch_token: z.string().nullable().describe('Good for counting new P0s alone. Null on a refresh'),
  session: SessionMetadata,
});
export type Grant = z.output<typeof Grant>;

export const SignInMethod = z.enum(['password', 'sso', 'token']);
export type SignInMethod = z.output<typeof SignInMethod>;

export const Membership = z.object({
  org_id: Id,
  organization: Organisation.pick({
    id: true,
    name: true,
    status: true,
    parent_id: true,
    is_sample: true,
  }),
  role: Role,
});
export type Membership = z.output<typeof Membership>;

export const SessionInfo = z.object({
  user: User.extend({
    organization_user_roles_map: z.array(Membership),
    association: z
      .array(
        z.object({
          org_id: Id,
          org_name: z.string(),
          role_id: z.string(),
          role_name: z.string(),
          is_parent: z.boolean(),
        }),
      )
      .describe('The subgroups that the user belongs to, and their parents'),
  }),
  org_id: Id.nullable().describe("The token's default organisation"),
  session: SessionMetadata,
});
export type SessionInfo = z.output<typeof SessionInfo>;

export const SignIn = z.object({
  email: text(254).toLowerCase().min(1, 'Enter your e-mail address'),
  password: z.string().min(1, 'Enter your password').max(1024),
  code: text(40).optional().describe('After `code_required`: a one-time code or a recovery code'),
  new_password: NewPassword.optional().describe('After `ERR_UPPE_001`'),
});
export type SignIn = z.output<typeof SignIn>;
