import { type SelectQueryBuilder, sql as raw } from 'kysely';
import { DateTime } from 'luxon';
import { SlaPolicy } from '../../src-shared/sla/policy.ts';
import { readJson } from '../storage/rows.ts';
import type { Schema } from '../storage/schema.ts';
import type { Sql } from '../storage/store.ts';
import { ALL_HOURS, businessCalendar, type Calendar } from './calendar.ts';

/** What has been agreed about an organisation's incidents. */
export interface Terms {
  policy: SlaPolicy | null;
  business: Calendar;
  /** When its first Co-Manage contract starts. Older incidents are not validated. */
  validatedFrom: number;
}

export interface StoredTerms {
  org_id: string;
  time_zone: string;
  policy: string | null;
  co_managed_from: string | null;
}

/** An organisation follows its own policy, else its parent's, else its MSSP's. */
export const storedTerms = (sql: Sql): SelectQueryBuilder<Schema, 'organisations', StoredTerms> =>
  sql.selectFrom('organisations').select([
    'id as org_id',
    'time_zone',
    raw<string | null>`coalesce(
      (select terms from sla_policies where org_id = organisations.id),
      (select terms from sla_policies where org_id = organisations.parent_id),
      (select terms from sla_policies join organisations as up on up.mssp_org_id = org_id
        where up.id = coalesce(organisations.parent_id, organisations.id)))`.as('policy'),
    raw<string | null>`(select min(start_date) from contracts where product = 'co-manage'
      and org_id = coalesce(organisations.parent_id, organisations.id))`.as('co_managed_from'),
  ]);

export const findStoredTerms = (sql: Sql, orgId: string): Promise<StoredTerms> =>
  storedTerms(sql).where('id', '=', orgId).executeTakeFirstOrThrow();

export function termsFrom({ time_zone: zone, co_managed_from, ...stored }: StoredTerms): Terms {
  const policy = stored.policy === null ? null : readJson(SlaPolicy, stored.policy);
  return {
    policy,
    business: policy ? businessCalendar(policy.hours, zone) : ALL_HOURS,
    validatedFrom: co_managed_from ? DateTime.fromISO(co_managed_from, { zone }).toMillis() : 0,
  };
}

export const readTerms = async ({ sql, orgId }: { sql: Sql; orgId: string }): Promise<Terms> =>
  termsFrom(await findStoredTerms(sql, orgId));
