import type { Sql } from '../storage/store.ts';

export interface Sample {
  orgId: string;
  userId: string;
}

export const findSample = (sql: Sql): Promise<Sample | undefined> =>
  sql
    .selectFrom('organisations')
    .innerJoin('memberships', 'memberships.org_id', 'organisations.id')
    .select(['org_id as orgId', 'user_id as userId'])
    .where('is_sample', '=', 1)
    .where('role', '=', 'owner')
    .executeTakeFirst();
