import { type RawBuilder, sql as raw } from 'kysely';
import type { Sql, Store } from './store.ts';

type Value = RawBuilder<unknown>;

/** The few expressions that the two databases spell differently. */
export interface Dialect {
  kind: Store['kind'];
  /** A text as `like` must be given it, to ignore the case of ASCII letters. */
  forLike: (text: Value) => Value;
  /** A JSON array as a table, each row of which has an `item`. */
  items: (json: Value) => Value;
  item: Value;
  /** A text column's value, in a form that no index fits. */
  unindexed: (column: Value) => Value;
  member: (json: Value, key: string) => Value;
  /** The name, folded, of the user that a column names. It is null if the column is. */
  sortName: (userId: Value) => Value;
}

const SQLITE: Dialect = {
  kind: 'sqlite',
  forLike: (text) => text,
  unindexed: (column) => raw`+${column}`,
  items: (json) => raw`json_each(${json}) as item`,
  item: raw`item.value`,
  member: (json, key) => raw`(${json} ->> ${raw.lit(key)})`,
  sortName: (id) =>
    raw`case when ${id} is not null then (select sort_name from users where users.id = ${id}) end`,
};

const POSTGRES: Dialect = {
  kind: 'postgres',
  unindexed: (column) => raw`${column} || ''`,
  forLike: (text) => raw`lower(${text} collate "C")`,
  items: (json) => raw`json_array_elements_text(${json}::json) as item (value)`,
  item: raw`item.value`,
  member: (json, key) => raw`((${json}::json ->> ${raw.lit(key)}) collate "C")`,
  // A subquery that names the outer row would keep the scan on one core.
  sortName: (id) =>
    raw`(((select jsonb_object_agg(id, sort_name) from users) ->> ${id}) collate "C")`,
};

export const dialectOf = (sql: Sql): Dialect =>
  raw`${null}`.compile(sql).sql === '$1' ? POSTGRES : SQLITE;
