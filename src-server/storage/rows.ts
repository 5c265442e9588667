import type { Insertable, Selectable } from 'kysely';
import { v7 } from 'uuid';
import { z } from 'zod';
import type { Schema } from './schema.ts';
import type { Sql } from './store.ts';

export type Row<Table extends keyof Schema> = Selectable<Schema[Table]>;

/** Unique everywhere, and in order of creation, which keeps index writes together. */
export const newId = (): string => v7();

export const flag = (value: boolean): 0 | 1 => (value ? 1 : 0);

export const Texts = z.array(z.string());

export const readJson = <Value>(schema: z.ZodType<Value>, json: string): Value =>
  schema.parse(JSON.parse(json));

export function* inGroupsOf<Item>(size: number, items: readonly Item[]): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}

/** Inserts any number of rows, within both databases' limits on parameters. */
export async function insertRows<Table extends keyof Schema>(
  sql: Sql,
  table: Table,
  rows: Insertable<Schema[Table]>[],
  onConflict: 'fail' | 'skip' = 'fail',
): Promise<void> {
  for (const group of inGroupsOf(100, rows)) {
    const insert = sql.insertInto(table).values(group);
    await (onConflict === 'skip' ? insert.onConflict((on) => on.doNothing()) : insert).execute();
  }
}
