import type { Via } from '../../src-shared/access/access.ts';
import type { ModuleKey } from '../../src-shared/events/modules.ts';
import { administers, PROVIDER_ROLES, RoleName } from '../../src-shared/members/roles.ts';
import { hasExpired, type Placed, readModules } from '../organisations/terms.ts';
import type { Sql } from '../storage/store.ts';
import type { Principal } from './principal.ts';

/** One reason for which a user may enter an organisation. */
export interface WayIn {
  via: Via;
  role: RoleName;
  allowWrites: boolean;
  /** The MSSP whose own permissions also bind this user. */
  homeId?: string;
  /** All that a partner is shown. */
  modules?: ModuleKey[];
}

/** The strongest of a user's ways into an organisation, if they have any. */
export async function findWayIn(
  sql: Sql,
  now: number,
  principal: Principal,
  { organisation, primary }: Placed,
): Promise<WayIn | undefined> {
  const { scopeOrgId, providerRole } = principal;
  if (scopeOrgId && scopeOrgId !== organisation.id && scopeOrgId !== primary.id) return undefined;
  const seats = await sql
    .selectFrom('memberships')
    .innerJoin('organisations', 'organisations.id', 'memberships.org_id')
    .leftJoin('partnerships', (join) =>
      join
        .onRef('partnerships.partner_id', '=', 'memberships.org_id')
        .on('partnerships.org_id', '=', organisation.id),
    )
    .select(['id', 'role', 'allow_writes', 'archived', 'read_mode', 'expiry_date', 'time_zone'])
    .select('partnerships.modules as shared')
    .where('user_id', '=', principal.userId)
    .where('active', '=', 1)
    .execute();

  const ways = seats.flatMap((seat): WayIn[] => {
    const allowWrites = seat.allow_writes === 1;
    if (seat.id === organisation.id) return [{ via: 'member', role: seat.role, allowWrites }];
    if (seat.id === primary.id) {
      return administers(seat.role) ? [{ via: 'parent', role: 'admin', allowWrites }] : [];
    }
    // Someone else's customers are beyond a confined session, and beyond an archived organisation.
    if (scopeOrgId || seat.archived) return [];
    if (seat.id === primary.mssp_org_id) {
      const role = seat.role === 'owner' ? 'admin' : seat.role;
      const isFrozen = seat.read_mode === 1 || hasExpired(seat, now);
      return [{ via: 'mssp', role, allowWrites: allowWrites && !isFrozen, homeId: seat.id }];
    }
    if (seat.shared === null) return [];
    return [
      { via: 'partner', role: 'audit', allowWrites: false, modules: readModules(seat.shared) },
    ];
  });
  if (providerRole) {
    ways.push({ via: 'provider', role: PROVIDER_ROLES[providerRole].actsAs, allowWrites: true });
  }
  return ways.toSorted((one, other) => weaknessOf(one) - weaknessOf(other))[0];
}

const VIA_ORDER: Via[] = ['member', 'parent', 'provider', 'mssp', 'partner'];

const weaknessOf = ({ via, role, allowWrites }: WayIn): number =>
  (allowWrites && role !== 'audit' ? 0 : 100) +
  10 * RoleName.options.indexOf(role) +
  VIA_ORDER.indexOf(via);
