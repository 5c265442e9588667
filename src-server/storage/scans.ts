/** Sorting and filtering a whole large table, where no index helps. */
import { type Expression, type SelectQueryBuilder, sql as raw } from 'kysely';
import type { SortOrder } from '../../src-shared/contract/lists.ts';
import { dialectOf } from './dialect.ts';
import { type LookUp, nullsLast } from './queries.ts';
import type { Schema } from './schema.ts';
import type { Sql } from './store.ts';

/** The ids of some records, in order. */
export type IdQuery = SelectQueryBuilder<object, never, { id: string }>;

/**
 * SQLite reads a table straight through in about half the time that it takes by way of an index,
 * and holds few organisations. PostgreSQL holds many, and has statistics to choose by.
 */
export const broadLookUp = (sql: Sql): LookUp =>
  dialectOf(sql).kind === 'sqlite' ? 'by-key' : 'all';

/**
 * How to find a page in the order of an index. A walk along it stops when the page is full, which is
 * at once if many rows match. If few do, it takes twice as long as a scan.
 */
export type Plan = 'walk' | 'scan';

interface Sort {
  by: Expression<unknown>;
  order: SortOrder;
  tie: [column: string, order: SortOrder];
  /** Whether to read from the oldest row on. That is a little quicker, unless the best are the newest. */
  startsWithOldest: boolean;
}

/** SQLite keeps the best rows so far, which is far quicker if it meets them first. */
export function sortedIds<Table extends 'incidents' | 'events'>(
  sql: Sql,
  query: SelectQueryBuilder<Schema, Table, object>,
  { by, order, tie, startsWithOldest }: Sort,
): IdQuery {
  const tied = tie[0] === 'id' ? [] : [raw.ref(tie[0]).as(tie[0])];
  const keys = query.select([raw`id`.as('id'), raw`${by}`.as('sort_key'), ...tied]);
  const isReversed = dialectOf(sql).kind === 'sqlite' && !startsWithOldest;
  // Without a limit, SQLite would drop the inner order.
  const found = isReversed ? keys.orderBy(raw`rowid`, 'desc').limit(-1) : keys;
  return sql
    .selectFrom(raw<{ id: string; sort_key: unknown }>`${found}`.as('found'))
    .select('found.id')
    .orderBy('sort_key', nullsLast(order))
    .orderBy(raw.ref(tie[0]), tie[1]);
}
