import type { MenuPermission } from '../../src-shared/contract/permissions.ts';
import { refusal } from '../../src-shared/contract/problem.ts';
import { roleAllows } from '../../src-shared/members/roles.ts';
import type { Membership } from '../../src-shared/session/schemas.ts';

/** The one decision on access, for calls, jobs and the change stream. Null means allowed. */
export function accessRefusal(
  memberships: Membership[],
  orgId: string | null,
  permission: MenuPermission,
): Error | null {
  const membership = memberships.find(({ org_id }) => org_id === orgId);
  if (!membership) return refusal('no_org_access', 'You have no access to this organisation.');
  if (roleAllows(membership.role.name, permission)) return null;
  return refusal('read_only', 'Your access to this organisation is read-only.');
}

export function requireAccess(
  memberships: Membership[],
  orgId: string | null,
  permission: MenuPermission,
): asserts orgId is string {
  const refused = accessRefusal(memberships, orgId, permission);
  if (refused) throw refused;
}
