import { allows } from '../../src-shared/access/rights.ts';
import { read } from '../../src-shared/contract/permissions.ts';
import { invalidField, notFound, refusal } from '../../src-shared/contract/problem.ts';
import type { RoleName } from '../../src-shared/members/roles.ts';
import { accessOrNull } from '../access/access.ts';
import { requireRoom } from '../organisations/quotas.ts';
import type { Command } from '../storage/command.ts';
import { addMember } from './commands.ts';
import type { Manager } from './levels.ts';
import { countOwners } from './queries.ts';

type Place = Pick<Command, 'sql' | 'orgId'>;

/** An owner makes other owners. So does the provider, and an MSSP for a customer that has none. */
export async function mayGive(
  place: Place,
  { principal, access }: Manager,
  role: RoleName,
): Promise<boolean> {
  if (role !== 'owner') return true;
  if (principal.scopeRights) return false;
  if (access.role.name === 'owner' || principal.providerRole === 'admin') return true;
  return access.via === 'mssp' && (await countOwners(place)) === 0;
}

export async function requireMayGive(
  place: Place,
  manager: Manager,
  role: RoleName,
): Promise<void> {
  if (role === 'owner' && manager.access.organization.parent_id) {
    throw invalidField('role_id', 'A subgroup has no owner of its own. Choose admin.');
  }
  if (await mayGive(place, manager, role)) return;
  throw refusal('forbidden', 'Only a signed-in owner can make or change an owner.');
}

/** Whether a user already has an active seat in the primary organisation or a subgroup of it. */
export async function isCounted({ sql, orgId }: Command, userId: string): Promise<boolean> {
  const primary = sql
    .selectFrom('organisations')
    .select(({ fn }) => fn.coalesce('parent_id', 'id').as('id'))
    .where('id', '=', orgId);
  const seat = await sql
    .selectFrom('memberships')
    .innerJoin('organisations as kin', 'kin.id', 'memberships.org_id')
    .select('kin.id')
    .where('user_id', '=', userId)
    .where('active', '=', 1)
    .where((it) => it(it.fn.coalesce('kin.parent_id', 'kin.id'), '=', primary))
    .executeTakeFirst();
  return seat !== undefined;
}

export async function refuseIfMember({ sql, orgId }: Command, userId: string): Promise<void> {
  const seat = await sql
    .selectFrom('memberships')
    .innerJoin('users', 'users.id', 'memberships.user_id')
    .select('email')
    .where('org_id', '=', orgId)
    .where('user_id', '=', userId)
    .executeTakeFirst();
  if (seat) throw refusal('duplicate', `${seat.email} is already a member.`);
}

/**
 * Only a member of the primary organisation joins without an invitation, and only its subgroups.
 * Any other admin could have made that account, and would follow it in.
 */
export async function canJoinAtOnce(
  { sql, now }: Command,
  { principal, access }: Manager,
  userId: string,
): Promise<boolean> {
  const parentId = access.organization.parent_id;
  const above = parentId && (await accessOrNull(sql, now, principal, parentId));
  if (!above || !allows(above.rights, read('members'))) return false;
  const seat = await sql
    .selectFrom('memberships')
    .select('active')
    .where('org_id', '=', above.org_id)
    .where('user_id', '=', userId)
    .executeTakeFirst();
  return seat?.active === 1;
}

export async function addToSubgroup(
  command: Command,
  manager: Manager,
  userId: string,
  role: RoleName,
): Promise<void> {
  if (!(await canJoinAtOnce(command, manager, userId))) {
    throw notFound('Active member of the primary organisation');
  }
  await requireMayGive(command, manager, role);
  await admit(command, userId, role);
}

/** Adds a member, within the quota. */
export async function admit(command: Command, userId: string, role: RoleName): Promise<void> {
  await refuseIfMember(command, userId);
  if (!(await isCounted(command, userId))) await requireRoom(command, 'user', 1);
  await addMember(command, userId, role);
}
