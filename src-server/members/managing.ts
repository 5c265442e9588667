import { refusal } from '../../src-shared/contract/problem.ts';
import type { MemberEdit } from '../../src-shared/members/membership.ts';
import { ROLES } from '../../src-shared/members/roles.ts';

import { principalOf } from '../access/principal.ts';
import { type NewActivity, recordActivity } from '../activity/activity.ts';
import { unassignOutOfReach } from '../incidents/handover.ts';
import { requireRoom } from '../organisations/quotas.ts';
import { endSessionsOf } from '../session/sessions.ts';
import { requireWard } from '../sign-in/account.ts';
import type { UserCommand } from '../storage/command.ts';
import { flag, type Row } from '../storage/rows.ts';
import { setProviderRole } from '../users/commands.ts';
import { readWorkspace } from '../workspace/settings.ts';
import { isCounted, requireMayGive } from './joining.ts';
import type { Manager } from './levels.ts';
import { countOwners, findMembership } from './queries.ts';

type Seat = Row<'memberships'>;

const yesOrNo = (value: number): string => (value ? 'yes' : 'no');

export async function editMember(
  command: UserCommand,
  manager: Manager,
  userId: string,
  edit: MemberEdit,
): Promise<void> {
  const before = await findMembership(command, userId);
  const after: Seat = {
    ...before,
    role: edit.role_id ?? before.role,
    active: flag(edit.active ?? before.active === 1),
    allow_writes: flag(edit.allow_writes ?? before.allow_writes === 1),
  };
  if (edit.locked === false) await unblock(command, manager, userId);
  if (changesOf(before, after).length === 0) return;
  await requireMayGive(command, manager, before.role);
  await requireMayGive(command, manager, after.role);
  if (after.active > before.active && !(await isCounted(command, userId))) {
    await requireRoom(command, 'user', 1);
  }
  await saveSeat(command, before, after);
  await requireAnOwnerLeft(command, before);
  if (after.active < before.active) await shutOut(command, manager, userId);
  await unassignOutOfReach(command, userId);
}

export async function removeMember(
  command: UserCommand,
  manager: Manager,
  userId: string,
): Promise<void> {
  const { sql, orgId } = command;
  const seat = await findMembership(command, userId);
  await requireMayGive(command, manager, seat.role);
  await sql
    .deleteFrom('memberships')
    .where('org_id', '=', orgId)
    .where('user_id', '=', userId)
    .execute();
  await requireAnOwnerLeft(command, seat);
  await sql.deleteFrom('grants').where('org_id', '=', orgId).where('holder', '=', userId).execute();
  await sql
    .deleteFrom('sessions')
    .where('scope_org_id', '=', orgId)
    .where('user_id', '=', userId)
    .execute();
  const details = { field: 'role', old: ROLES[seat.role].label };
  await recordActivity(command, { subject: ['user', userId], action: 'removed', details });
  command.announce('members', userId);
  await shutOut(command, manager, userId);
  await unassignOutOfReach(command, userId);
}

export async function transferOwnership(
  command: UserCommand,
  manager: Manager,
  userId: string,
): Promise<void> {
  const heir = await findMembership(command, userId);
  await requireMayGive(command, manager, 'owner');
  if (!heir.active)
    throw refusal('wrong_state', 'Enable this member before making them the owner.');
  const owners = await command.sql
    .selectFrom('memberships')
    .selectAll()
    .where('org_id', '=', command.orgId)
    .where('role', '=', 'owner')
    .where('user_id', '!=', userId)
    // An owner hands over their own share. The provider replaces all the owners.
    .$if(manager.access.role.name === 'owner', (all) => all.where('user_id', '=', command.userId))
    .execute();
  await saveSeat(command, heir, { ...heir, role: 'owner', allow_writes: 1 });
  for (const owner of owners) await saveSeat(command, owner, { ...owner, role: 'admin' });
}

function changesOf(before: Seat, after: Seat): NonNullable<NewActivity['details']>[] {
  return [
    { field: 'role', old: ROLES[before.role].label, new: ROLES[after.role].label },
    { field: 'active', old: yesOrNo(before.active), new: yesOrNo(after.active) },
    { field: 'allow_writes', old: yesOrNo(before.allow_writes), new: yesOrNo(after.allow_writes) },
  ].filter((change) => change.old !== change.new);
}

async function saveSeat(command: UserCommand, before: Seat, after: Seat): Promise<void> {
  const { org_id, user_id, role, active, allow_writes } = after;
  await command.sql
    .updateTable('memberships')
    .set({ role, active, allow_writes })
    .where('org_id', '=', org_id)
    .where('user_id', '=', user_id)
    .execute();
  for (const details of changesOf(before, after)) {
    await recordActivity(command, { subject: ['user', user_id], action: 'changed', details });
  }
  command.announce('members', user_id);
  command.announce('access', user_id);
}

async function requireAnOwnerLeft(command: UserCommand, before: Seat): Promise<void> {
  if (before.role !== 'owner' || (await countOwners(command)) > 0) return;
  throw refusal(
    'wrong_state',
    'The last owner cannot be removed, disabled or given another role. Transfer ownership first.',
  );
}

/** Unblocking again and again would allow unlimited guesses at the password. */
async function unblock(command: UserCommand, manager: Manager, userId: string): Promise<void> {
  await requireWard(command, manager.principal, userId);
  const { numUpdatedRows } = await command.sql
    .updateTable('users')
    .set({ locked_until: null, failed_attempts: 0 })
    .where('id', '=', userId)
    .where('locked_until', '>', command.now)
    .executeTakeFirstOrThrow();
  if (numUpdatedRows === 0n) return;
  const details = { field: 'locked', old: 'yes', new: 'no' };
  await recordActivity(command, { subject: ['user', userId], action: 'changed', details });
  command.announce('members', userId);
}

/** Ends what a former member has open. Who leaves the provider leaves its staff too. */
async function shutOut(command: UserCommand, manager: Manager, userId: string): Promise<void> {
  const { sql, orgId } = command;
  if (
    orgId === (await readWorkspace(sql)).home_org_id &&
    (await principalOf(sql, userId)).providerRole
  ) {
    if (manager.principal.providerRole !== 'admin') {
      throw refusal('forbidden', 'Only a provider admin can disable or remove provider staff.');
    }
    await setProviderRole(command, userId, null);
  }
  await sql
    .updateTable('sessions')
    .set({ default_org_id: null })
    .where('user_id', '=', userId)
    .where('default_org_id', '=', orgId)
    .execute();
  // Their other organisations' logs get the sign-out, and have no business knowing why.
  await endSessionsOf(command, userId);
}
