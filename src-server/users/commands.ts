import { WHOLE_SERVER } from '../../src-shared/changes/calls.ts';
import { refusal } from '../../src-shared/contract/problem.ts';
import { displayName } from '../../src-shared/members/member.ts';
import { PROVIDER_ROLES, type ProviderRole } from '../../src-shared/members/roles.ts';
import { fold } from '../../src-shared/text/fold.ts';
import type { ProfileEdit } from '../../src-shared/users/user.ts';
import { recordActivity } from '../activity/activity.ts';
import type { UserContext } from '../http/handler.ts';
import { unassignOutOfReach } from '../incidents/handover.ts';
import { membershipsOf } from '../members/queries.ts';
import { endSessionsOf } from '../session/sessions.ts';
import { type Command, commandIn, moveTo, type UserCommand } from '../storage/command.ts';
import { applyEdit, type FieldChange } from '../storage/edits.ts';
import { findUser } from './queries.ts';

/** Runs a change that a user makes to their own profile, which all their organisations see. */
export async function onOwnProfile<Result>(
  { world, sql, actor }: UserContext,
  work: (command: UserCommand) => Promise<Result>,
): Promise<Result> {
  const { userId, scopeOrgId, scopeRights } = actor.principal;
  const belongsBeyond = (await membershipsOf(sql, userId)).length > actor.memberships.length;
  if (scopeRights || (scopeOrgId && belongsBeyond)) {
    throw refusal('forbidden', 'Sign in with your password to change your profile.');
  }
  return world.db.write(userId, (tx) =>
    work(commandIn(tx, { now: world.clock.now(), userId, orgId: WHOLE_SERVER })),
  );
}

export async function editProfile(
  command: Command,
  userId: string,
  { revision, ...wanted }: ProfileEdit & { email?: string | undefined },
): Promise<void> {
  const { sql } = command;
  const row = await findUser(sql, userId);
  const { email = row.email, first_name = row.first_name, second_name = row.second_name } = wanted;
  const isNewAddress = email !== row.email;
  if (
    isNewAddress &&
    (await sql.selectFrom('users').select('id').where('email', '=', email).executeTakeFirst())
  ) {
    throw refusal('duplicate', `${email} cannot be used. Invite that address instead.`);
  }
  const derived = { sort_name: fold(displayName({ email, first_name, second_name })) };
  const changes = await applyEdit(sql, { table: 'users', row, basedOn: revision, wanted, derived });
  await recordProfileChange(command, userId, changes);
  if (isNewAddress) await endSessionsOf(command, userId, 'The e-mail address was changed');
}

/** Each of the user's organisations shows the profile, so each of their logs gets the entry. */
export async function recordProfileChange(
  command: Command,
  userId: string,
  changes: Partial<FieldChange>[],
): Promise<void> {
  if (changes.length === 0) return;
  for (const { org_id } of await membershipsOf(command.sql, userId)) {
    const there = moveTo(command, org_id);
    for (const details of changes) {
      await recordActivity(there, { subject: ['user', userId], action: 'changed', details });
    }
    there.announce('members', userId);
  }
  command.announce('access', userId, WHOLE_SERVER);
}

export async function setProviderRole(
  command: UserCommand,
  userId: string,
  provider_role: ProviderRole | null,
): Promise<void> {
  const { sql } = command;
  const before = (await findUser(sql, userId)).provider_role;
  if (before === provider_role) return;
  // Whoever administers a customer can reset its members' passwords, and may have made the account.
  const seats = await membershipsOf(sql, userId);
  if (provider_role && !before && !seats.some(({ org_id }) => org_id === command.orgId)) {
    throw refusal('wrong_state', "Invite this person to the provider's own organisation first.");
  }
  await sql.updateTable('users').set({ provider_role }).where('id', '=', userId).execute();
  await sql
    .selectFrom('users')
    .select('id')
    .where('provider_role', '=', 'admin')
    .executeTakeFirstOrThrow(() =>
      refusal('wrong_state', 'The last provider admin must stay one.'),
    );
  const [old, next] = [before, provider_role].map((role) =>
    role ? PROVIDER_ROLES[role].label : 'none',
  );
  const details = { field: 'provider_role', old, new: next };
  await recordActivity(command, { subject: ['user', userId], action: 'changed', details });
  await unassignOutOfReach(command, userId);
  command.announce('members', userId);
  command.announce('access', userId, WHOLE_SERVER);
}
