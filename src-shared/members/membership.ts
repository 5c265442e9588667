import { z } from 'zod';
import { Id, Instant } from '../contract/call.ts';
import { Problem } from '../contract/problem.ts';
import { User } from '../users/user.ts';
import { Role } from './member.ts';
import { RoleName } from './roles.ts';

/** One user's place in one organisation. */
export const Seat = z.object({
  org_id: Id,
  organization: z.object({ id: Id, name: z.string(), parent_id: Id.nullable() }),
  role: Role,
  active: z.boolean(),
  allow_writes: z.boolean(),
  joined_at: Instant,
});
export type Seat = z.output<typeof Seat>;

export const Account = User.extend({
  locked: z.boolean().describe('By too many failed sign-ins'),
  last_signed_in_at: Instant.nullable(),
  organization_user_roles_map: z.array(Seat).describe('In the organisations that were asked for'),
});
export type Account = z.output<typeof Account>;

/** An account with the first of its seats. */
export const Member = Account.extend(Seat.omit({ organization: true }).shape);
export type Member = z.output<typeof Member>;

export const MemberEdit = z.object({
  role_id: RoleName.optional(),
  active: z.boolean().optional(),
  allow_writes: z.boolean().optional(),
  locked: z.literal(false).optional().describe('Unblocks an account that is locked'),
});
export type MemberEdit = z.output<typeof MemberEdit>;

export const Step = z.object({
  org_id: Id,
  outcome: z.enum(['added', 'invited', 'changed', 'removed', 'skipped', 'failed']),
  problem: Problem.nullable(),
});
export type Step = z.output<typeof Step>;

export const SentInvitation = z.object({
  mailed: z.boolean(),
  link: z.string().nullable().describe('To pass on yourself, when it could not be mailed'),
  mail_problem: z.string().nullable(),
});
export type SentInvitation = z.output<typeof SentInvitation>;

/** What became of a change in several organisations. Each succeeds or fails alone. */
export const ByLevel = z.object({
  primary: z.array(Step),
  suborgs: z.array(Step),
  invitation: SentInvitation.nullable(),
});
export type ByLevel = z.output<typeof ByLevel>;

const LEVELS = [
  ['primary', 'the primary organisation'],
  ['suborgs', 'subgroups'],
] as const;

/** Says at which level a change failed and at which it held. Null if nothing failed. */
export function describeFailures(result: ByLevel): string | null {
  const reports = LEVELS.flatMap(([level, name]) => {
    const tried = result[level].filter(({ outcome }) => outcome !== 'skipped');
    const failed = tried.filter(({ outcome }) => outcome === 'failed');
    if (tried.length === 0) return [];
    if (failed.length === 0) return [{ hasFailed: false, text: `Done for ${name}.` }];
    const causes = [...new Set(failed.map(({ problem }) => problem?.message))].join(' ');
    const share = failed.length < tried.length ? `${failed.length} of ${tried.length} in ` : '';
    return [{ hasFailed: true, text: `Failed for ${share}${name}: ${causes}` }];
  });
  return reports.some((it) => it.hasFailed) ? reports.map((it) => it.text).join(' ') : null;
}
