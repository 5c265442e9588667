import { displayName, type Role } from '../../src-shared/members/member.ts';
import { type RoleName, ROLES } from '../../src-shared/members/roles.ts';
import type { Membership } from '../../src-shared/session/schemas.ts';
import type { Sql } from '../storage/store.ts';

export const presentRole = (name: RoleName): Role => ({
  id: name,
  name,
  description: ROLES[name].description,
});

/** A user's organisations: real ones first, in the order joined. */
export async function membershipsOf(sql: Sql, userId: string): Promise<Membership[]> {
  const rows = await sql
    .selectFrom('memberships')
    .innerJoin('organisations', 'organisations.id', 'memberships.org_id')
    .select(['id', 'name', 'status', 'parent_id', 'is_sample', 'role'])
    .where('user_id', '=', userId)
    .orderBy('is_sample')
    .orderBy('memberships.created_at')
    .orderBy('id')
    .execute();
  return rows.map(({ role, ...organisation }) => ({
    org_id: organisation.id,
    organization: { ...organisation, is_sample: organisation.is_sample === 1 },
    role: presentRole(role),
    allow_writes: ROLES[role].writes,
  }));
}

/** Looks up several users' names at once, for a presenter. */
export async function readUserNames(
  sql: Sql,
  userIds: (string | null)[],
): Promise<(userId: string | null) => string | null> {
  const ids = [...new Set(userIds)].filter((id) => id !== null);
  if (ids.length === 0) return () => null;
  const users = await sql
    .selectFrom('users')
    .select(['id', 'email', 'first_name', 'second_name'])
    .where('id', 'in', ids)
    .execute();
  const names = new Map(users.map((user) => [user.id, displayName(user)]));
  return (userId) => names.get(userId ?? '') ?? null;
}
