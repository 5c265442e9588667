import { notFound } from '../../src-shared/contract/problem.ts';
import { displayName, type Role } from '../../src-shared/members/member.ts';
import { type RoleName, ROLES } from '../../src-shared/members/roles.ts';
import { pictureUrl } from '../../src-shared/pictures/calls.ts';
import type { Membership, SessionInfo } from '../../src-shared/session/schemas.ts';
import type { User } from '../../src-shared/users/user.ts';
import { countOf } from '../storage/queries.ts';
import type { Row } from '../storage/rows.ts';
import type { Sql } from '../storage/store.ts';

export const presentRole = (name: RoleName): Role => ({
  id: name,
  name,
  description: ROLES[name].description,
});

/** The organisations that a user is an active member of: real ones first, in the order joined. */
export async function membershipsOf(sql: Sql, userId: string): Promise<Membership[]> {
  const rows = await sql
    .selectFrom('memberships')
    .innerJoin('organisations', 'organisations.id', 'memberships.org_id')
    .select(['id', 'name', 'status', 'parent_id', 'is_sample', 'role'])
    .where('user_id', '=', userId)
    .where('active', '=', 1)
    .orderBy('is_sample')
    .orderBy('memberships.created_at')
    .orderBy('id')
    .execute();
  return rows.map(({ role, ...organisation }) => ({
    org_id: organisation.id,
    organization: { ...organisation, is_sample: organisation.is_sample === 1 },
    role: presentRole(role),
  }));
}

export const withRoles = (user: User, memberships: Membership[]): SessionInfo['user'] => ({
  ...user,
  organization_user_roles_map: memberships,
  association: associationOf(memberships),
});

function associationOf(memberships: Membership[]): SessionInfo['user']['association'] {
  const parents = new Set(memberships.map(({ organization }) => organization.parent_id));
  return memberships
    .filter(({ organization: { id, parent_id } }) => parent_id !== null || parents.has(id))
    .map(({ organization, role }) => ({
      org_id: organization.id,
      org_name: organization.name,
      role_id: role.id,
      role_name: role.name,
      is_parent: organization.parent_id === null,
    }));
}

export const findMembership = (
  { sql, orgId }: { sql: Sql; orgId: string },
  userId: string,
): Promise<Row<'memberships'>> =>
  sql
    .selectFrom('memberships')
    .selectAll()
    .where('org_id', '=', orgId)
    .where('user_id', '=', userId)
    .executeTakeFirstOrThrow(() => notFound('Member'));

/** The owners who can still act as such. */
export const countOwners = ({ sql, orgId }: { sql: Sql; orgId: string }): Promise<number> =>
  countOf(
    sql
      .selectFrom('memberships')
      .where((it) => it.and({ org_id: orgId, role: 'owner', active: 1, allow_writes: 1 })),
  );

/** Looks up several users at once, for a presenter. */
export async function readPeople(
  sql: Sql,
  userIds: (string | null)[],
): Promise<Map<string | null, { name: string; logo_url: string | null }>> {
  const ids = [...new Set(userIds)].filter((id) => id !== null);
  if (ids.length === 0) return new Map();
  const users = await sql
    .selectFrom('users')
    .select(['id', 'email', 'first_name', 'second_name', 'picture_id'])
    .where('id', 'in', ids)
    .execute();
  return new Map(
    users.map((user) => [
      user.id,
      { name: displayName(user), logo_url: pictureUrl(user.picture_id) },
    ]),
  );
}

export async function readUserNames(
  sql: Sql,
  userIds: (string | null)[],
): Promise<(userId: string | null) => string | null> {
  const people = await readPeople(sql, userIds);
  return (userId) => people.get(userId)?.name ?? null;
}
