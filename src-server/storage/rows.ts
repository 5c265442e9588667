import { CompiledQuery, type Selectable } from 'kysely';
import { v7 } from 'uuid';
import { z } from 'zod';
import { dialectOf } from './dialect.ts';
import type { Schema } from './schema.ts';
import type { Sql } from './store.ts';

export type Row<Table extends keyof Schema> = Selectable<Schema[Table]>;

/** Unique everywhere, and in order of creation, which keeps index writes together. */
export const newId = (): string => v7();

export const flag = (value: boolean): 0 | 1 => (value ? 1 : 0);

export const optionalFlag = (value: boolean | undefined): 0 | 1 | undefined =>
  value === undefined ? undefined : flag(value);

export const Texts = z.array(z.string());

export const readJson = <Value>(schema: z.ZodType<Value>, json: string): Value =>
  schema.parse(JSON.parse(json));

export function* inGroupsOf<Item>(size: number, items: readonly Item[]): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}

/**
 * Inserts any number of rows, which must all have the same columns. The statement is written
 * here because the query builder would take longer over each value than the database does.
 */
export async function insertRows<Table extends keyof Schema>(
  sql: Sql,
  table: Table,
  rows: Row<Table>[],
  onConflict: 'fail' | 'skip' = 'fail',
): Promise<void> {
  const columns = Object.keys(rows[0] ?? {});
  const isNumbered = dialectOf(sql).kind === 'postgres';
  const ending = onConflict === 'skip' ? ' on conflict do nothing' : '';
  for (const group of inGroupsOf(50, rows)) {
    const values: unknown[] = [];
    const tuples = group.map((row) => {
      const marks = columns.map((column) => {
        values.push(Reflect.get(row, column));
        return isNumbered ? `$${values.length}` : '?';
      });
      return `(${marks.join()})`;
    });
    const statement = `insert into ${table} ("${columns.join('","')}") values ${tuples.join()}${ending}`;
    await sql.executeQuery(CompiledQuery.raw(statement, values));
  }
}
