import { type SelectQueryBuilder, sql as raw } from 'kysely';
import type { Colleague } from '../../src-shared/comments/calls.ts';
import { displayName } from '../../src-shared/members/member.ts';
import type { Scope } from '../access/principal.ts';
import type { Schema } from '../storage/schema.ts';
import type { Sql } from '../storage/store.ts';

/** Staff serve an organisation from outside: they are the provider's people, and its MSSP's. */
export type Staff = 'provider' | { msspId: string };

export interface Standing {
  staff: Staff | null;
  /** The organisation's present MSSP, whoever asks. */
  msspId: string | null;
  /** False in the provider's own organisation, where staff work among their colleagues. */
  isServingCustomer: boolean;
}

type Places = Schema & Record<'own' | 'top', Schema['organisations']>;

/** The organisation, or its watcher if it is a vendor's, with the primary one that holds its terms. */
const placeOf = (sql: Sql, orgId: string): SelectQueryBuilder<Places, 'own' | 'top', object> =>
  sql
    .selectFrom('organisations as own')
    .innerJoin('organisations as top', (join) =>
      join.on('top.id', '=', raw<string>`coalesce(own.parent_id, own.id)`),
    )
    .where(
      'own.id',
      '=',
      raw<string>`(select coalesce(watched_by, id) from organisations where id = ${orgId})`,
    );

/** A confined session is bound as it is in `accessTo`. */
export async function standingOf(
  { sql, orgId, userId }: { sql: Sql; orgId: string; userId: string },
  scope: Scope | undefined,
): Promise<Standing> {
  const found = await placeOf(sql, orgId)
    .innerJoin('users', (join) => join.on('users.id', '=', userId))
    .leftJoin('organisations as mssp', (join) =>
      join.onRef('mssp.id', '=', 'top.mssp_org_id').on('mssp.archived', '=', 0),
    )
    .leftJoin('memberships as seat', (join) =>
      join
        .onRef('seat.org_id', '=', 'mssp.id')
        .on('seat.user_id', '=', userId)
        .on('seat.active', '=', 1),
    )
    .leftJoin('workspace', 'workspace.home_org_id', 'top.id')
    .select(['provider_role', 'seat.org_id as seated_in', 'top.mssp_org_id', 'home_org_id'])
    .executeTakeFirst();
  const isProvider = Boolean(found?.provider_role) && !scope?.scopeRights;
  const ofMssp = found?.seated_in ? { msspId: found.seated_in } : null;
  const unconfined = isProvider ? 'provider' : ofMssp;
  const staff = scope?.scopeOrgId ? null : unconfined;
  return {
    staff,
    msspId: found?.mssp_org_id ?? null,
    isServingCustomer: staff !== null && !found?.home_org_id,
  };
}

/** The people who work in an organisation. Only staff are shown the provider's other staff. */
export async function readColleagues(
  sql: Sql,
  orgId: string,
  { staff }: Standing,
): Promise<Colleague[]> {
  const place = await placeOf(sql, orgId)
    .select(['top.id', 'top.mssp_org_id', 'own.id as own_id'])
    .executeTakeFirstOrThrow();
  const seats = sql.selectFrom('memberships').select('user_id').where('active', '=', 1);
  const ofMssp = seats.where('org_id', '=', place.mssp_org_id ?? '');
  const ofParent = seats.where('org_id', '=', place.id).where('role', 'in', ['owner', 'admin']);
  const users = await sql
    .selectFrom('users')
    .select(['id', 'email', 'first_name', 'second_name'])
    .select(
      raw<number>`case when provider_role is not null or id in ${ofMssp} then 1 else 0 end`.as(
        'is_staff',
      ),
    )
    .where((it) =>
      it.or([
        it('id', 'in', seats.where('org_id', '=', place.own_id)),
        it('id', 'in', ofParent),
        it('id', 'in', ofMssp),
        ...(staff ? [it('provider_role', 'is not', null)] : []),
      ]),
    )
    .orderBy('sort_name')
    .orderBy('id')
    .execute();
  return users.map((it) => ({ id: it.id, name: displayName(it), is_staff: it.is_staff === 1 }));
}
