import type { Selectable } from 'kysely';
import { z } from 'zod';
import { dialectOf } from './dialect.ts';
import { insertingColumns, insertingRows, updating, valueOf } from './many-rows.ts';
import type { Schema } from './schema.ts';
import type { Sql } from './store.ts';

export type Row<Table extends keyof Schema> = Selectable<Schema[Table]>;

export { newId } from './ids.ts';

export const flag = (value: boolean): 0 | 1 => (value ? 1 : 0);

export const optionalFlag = (value: boolean | undefined): 0 | 1 | undefined =>
  value === undefined ? undefined : flag(value);

export const Texts = z.array(z.string());

export const readJson = <Value>(schema: z.ZodType<Value>, json: string): Value =>
  schema.parse(JSON.parse(json));

export function* inGroupsOf<Item>(size: number, items: readonly Item[]): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}

/** Writes what differs, in one statement for every 500 rows. Gives the rows that did differ. */
export async function updateRows<
  Table extends 'incidents' | 'events',
  Revised extends Record<'before' | 'after', Row<Table>>,
>(sql: Sql, table: Table, revised: Revised[]): Promise<Revised[]> {
  const differing = ({ before, after }: Revised): string[] =>
    Object.keys(after).filter((column) => valueOf(before, column) !== valueOf(after, column));
  const changes = revised
    .map((it) => ({ it, columns: differing(it) }))
    .filter(({ columns }) => columns.length > 0);
  for (const group of inGroupsOf(500, changes)) {
    const rows = group.map(({ it }) => it.after);
    const changed = [...new Set(group.flatMap(({ columns }) => columns))];
    await setColumns(sql, table, rows, changed);
  }
  return changes.map(({ it }) => it);
}

/** Gives each row that is named these of the values beside its id: by default, all of them. */
export async function setColumns<Table extends 'incidents' | 'events'>(
  sql: Sql,
  table: Table,
  rows: (Row<Table> | (Partial<Row<Table>> & { id: string }))[],
  columns: string[] = Object.keys(rows[0] ?? {}).filter((column) => column !== 'id'),
): Promise<void> {
  for (const group of inGroupsOf(500, rows))
    await sql.executeQuery(updating(dialectOf(sql).kind, table, group, columns));
}

const INSERTED_AT_ONCE = { sqlite: 50, postgres: 1000 };

/** Inserts any number of rows, which must all have the same columns. */
export async function insertRows<Table extends keyof Schema>(
  sql: Sql,
  table: Table,
  rows: Row<Table>[],
  onConflict: 'fail' | 'skip' | { replacing: string[] } = 'fail',
): Promise<void> {
  const columns = Object.keys(rows[0] ?? {});
  const ending =
    typeof onConflict === 'object'
      ? ` on conflict (${onConflict.replacing.join()}) do update set ${columns
          .filter((column) => !onConflict.replacing.includes(column))
          .map((column) => `"${column}" = excluded."${column}"`)
          .join()}`
      : { skip: ' on conflict do nothing', fail: '' }[onConflict];
  const insertion = { start: `insert into ${table} ("${columns.join('","')}")`, ending, columns };
  const { kind } = dialectOf(sql);
  const inserting = kind === 'sqlite' ? insertingRows(insertion) : insertingColumns(insertion);
  for (const group of inGroupsOf(INSERTED_AT_ONCE[kind], rows))
    await sql.executeQuery(inserting(group));
}
