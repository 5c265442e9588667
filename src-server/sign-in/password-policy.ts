import { invalidField, refusal, type Refusal } from '../../src-shared/contract/problem.ts';
import {
  DEFAULT_PASSWORD_POLICY,
  describeHistory,
  type PasswordPolicy,
} from '../../src-shared/sign-in/passwords.ts';
import { count } from '../../src-shared/text/count.ts';
import { DAY, toInstant } from '../../src-shared/time/clock.ts';
import { recordActivity } from '../activity/activity.ts';
import { passwordMatches } from '../session/passwords.ts';
import type { UserCommand } from '../storage/command.ts';
import { flag } from '../storage/rows.ts';
import type { Sql } from '../storage/store.ts';
import { findUser } from '../users/queries.ts';
import { type Account, primariesOf } from './account.ts';

/** The strictest of some primary organisations' policies, rule by rule. */
export async function readPasswordPolicy(sql: Sql, orgIds: string[]): Promise<PasswordPolicy> {
  const rows = await sql
    .selectFrom('password_policies')
    .selectAll()
    .where('org_id', 'in', ['', ...orgIds])
    .execute();
  if (rows.length === 0) return DEFAULT_PASSWORD_POLICY;
  const rotating = rows.filter((row) => row.rotate_password);
  const days = (rotating.length > 0 ? rotating : rows).map((row) => row.password_rotate_days);
  return {
    rotate_password: rotating.length > 0,
    password_rotate_days: Math.min(...days),
    reuse_password: Math.max(...rows.map((row) => row.reuse_password)),
  };
}

export async function changePasswordPolicy(
  command: UserCommand,
  change: Partial<PasswordPolicy>,
): Promise<PasswordPolicy> {
  const { sql, orgId } = command;
  const before = await readPasswordPolicy(sql, [orgId]);
  const after = { ...before, ...change };
  const row = { ...after, org_id: orgId, rotate_password: flag(after.rotate_password) };
  await sql
    .insertInto('password_policies')
    .values(row)
    .onConflict((conflict) => conflict.column('org_id').doUpdateSet(row))
    .execute();
  for (const [field, value] of Object.entries(after)) {
    const details = { field, old: String(Reflect.get(before, field)), new: String(value) };
    if (details.old === details.new) continue;
    await recordActivity(command, { subject: ['organisation', orgId], action: 'changed', details });
  }
  return after;
}

export interface PasswordStanding {
  policy: PasswordPolicy;
  changedAt: number;
  expiresAt: number | null;
  /** The hashes that a new password must not match. */
  barred: string[];
}

export async function passwordStanding(sql: Sql, account: Account): Promise<PasswordStanding> {
  const policy = await readPasswordPolicy(sql, await primariesOf(sql, account.id));
  const former = await sql
    .selectFrom('former_passwords')
    .select(['password_hash', 'replaced_at'])
    .where('user_id', '=', account.id)
    .orderBy('replaced_at', 'desc')
    .orderBy('id', 'desc')
    .execute();
  const changedAt = former[0]?.replaced_at ?? account.created_at;
  const expires = policy.rotate_password && account.password_hash !== null;
  const hashes = [account, ...former].flatMap((row) => row.password_hash ?? []);
  return {
    policy,
    changedAt,
    expiresAt: expires ? changedAt + policy.password_rotate_days * DAY : null,
    barred: hashes.slice(0, policy.reuse_password),
  };
}

/** ERR_UPPE_001, if the user's password is past its days. */
export async function expiryRefusal(
  sql: Sql,
  now: number,
  userId: string,
): Promise<Refusal | null> {
  const { policy, changedAt, expiresAt } = await passwordStanding(sql, await findUser(sql, userId));
  if (expiresAt === null || now < expiresAt) return null;
  const message =
    `Your password has expired. It must be changed every ` +
    `${count(policy.password_rotate_days, 'day')}, and cannot repeat ${describeHistory(policy)}.`;
  return refusal('ERR_UPPE_001', message, {
    fields: {
      password_changed_at: toInstant(changedAt),
      password_expired_at: toInstant(expiresAt),
    },
  });
}

export async function refuseReuse(sql: Sql, account: Account, password: string): Promise<void> {
  const { policy, barred } = await passwordStanding(sql, account);
  for (const hash of barred) {
    if (await passwordMatches(hash, password)) {
      throw invalidField(
        'new_password',
        `A new password cannot repeat ${describeHistory(policy)}.`,
      );
    }
  }
}
