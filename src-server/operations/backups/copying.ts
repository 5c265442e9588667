/** Copies rows between two databases of one schema, of either kind, as the schema itself describes them. */
import { type RawBuilder, sql, type SqlBool } from 'kysely';
import { type AnyRow, columnList, pagesOf } from '../../storage/pages.ts';
import { insertRows } from '../../storage/rows.ts';
import type { Schema } from '../../storage/schema.ts';
import type { TableShape } from '../../storage/shape.ts';
import type { Sql } from '../../storage/store.ts';
import { isSealed, type Keyring } from '../keys/keyring.ts';

/** The target fills these by itself, through its migrations and triggers. */
const DERIVED = ['migrations', 'event_arrivals', 'event_counts', 'incident_counts'];

export interface Copy {
  from: Sql;
  to: Sql;
  shapes: TableShape[];
  /** Which rows of a table `t` go, or null for none. */
  rowsOf?: (table: TableShape) => RawBuilder<SqlBool> | null;
  text?: (value: string) => string;
  row?: (table: string, row: AnyRow) => AnyRow;
}

/** Each table comes after those that it refers to. A circle is broken at references that may be empty. */
function inOrderOfFilling(shapes: TableShape[]): TableShape[] {
  const waiting = new Map(shapes.map((it) => [it.name, it]));
  const ordered: TableShape[] = [];
  const unmet = (table: TableShape): TableShape['foreignKeys'] =>
    table.foreignKeys.filter(({ target }) => target !== table.name && waiting.has(target));
  const leadsTo = (from: TableShape, goal: string, seen: Set<string>): boolean =>
    unmet(from).some(({ target }) => {
      const next = seen.has(target) ? undefined : waiting.get(target);
      return target === goal || (next && leadsTo(next, goal, seen.add(target)));
    });
  while (waiting.size > 0) {
    const rest = [...waiting.values()];
    const next =
      rest.find((it) => unmet(it).length === 0) ??
      rest.find(
        (it) => unmet(it).every((key) => key.isNullable) && leadsTo(it, it.name, new Set()),
      );
    if (!next) throw new Error('Some tables require each other, so none can be filled first.');
    waiting.delete(next.name);
    ordered.push(next);
  }
  return ordered;
}

const referencesTo = (table: TableShape, isMeant: (target: string) => boolean): string[] =>
  table.foreignKeys
    .filter(({ target }) => isMeant(target))
    .flatMap(({ columns }) => columns.filter((it) => table.optionalColumns.includes(it)));

export async function copyTables(copy: Copy): Promise<void> {
  const { from, to, shapes, rowsOf = () => sql<SqlBool>`true`, text, row: adapt } = copy;
  const tables = inOrderOfFilling(shapes).flatMap((table) => {
    const test = DERIVED.includes(table.name) ? null : rowsOf(table);
    return test ? { ...table, test } : [];
  });
  const placeOf = (name: string): number => tables.findIndex((it) => it.name === name);
  const changed = (value: unknown): unknown =>
    text && typeof value === 'string' ? text(value) : value;

  for (const [place, table] of tables.entries()) {
    const empty = referencesTo(table, (it) => placeOf(it) >= place || placeOf(it) < 0);
    // One row may hold a file of many megabytes, so pages grow only where none has been seen.
    let [size, hasFiles] = [8, false];
    const walk = { columns: table.columns, pageSize: () => size };
    for await (const rows of pagesOf(from, table, table.test, walk)) {
      for (const row of rows) {
        for (const column of table.columns) {
          hasFiles ||= row[column] instanceof Uint8Array;
          row[column] = empty.includes(column) ? null : changed(row[column]);
        }
      }
      size = hasFiles ? 8 : Math.min(500, 2 * size);
      const adapted = adapt ? rows.map((row) => adapt(table.name, row)) : rows;
      // The name and the columns are the database's own, which the compiler cannot know.
      // oxlint-disable-next-line typescript/no-unsafe-type-assertion
      await insertRows(to, table.name as keyof Schema, adapted as never[]);
    }
  }

  for (const [place, table] of tables.entries()) {
    const columns = referencesTo(table, (it) => placeOf(it) >= place);
    if (columns.length === 0) continue;
    const isSet = sql.join(
      columns.map((it) => sql`${sql.id('t', it)} is not null`),
      sql` or `,
    );
    const test = sql<SqlBool>`(${table.test}) and (${isSet})`;
    for await (const rows of pagesOf(from, table, test, { columns, pageSize: () => 500 })) {
      for (const row of rows) {
        const settings = columns.map((it) => sql`${sql.id(it)} = ${changed(row[it])}`);
        const key = table.primaryKey.map((it) => changed(row[it]));
        await sql`update ${sql.id(table.name)} set ${sql.join(settings)}
          where (${columnList(table.primaryKey)}) = (${sql.join(key)})`.execute(to);
      }
    }
  }
}

export async function emptyTables(db: Sql, shapes: TableShape[]): Promise<void> {
  for (const { name } of inOrderOfFilling(shapes).reverse())
    if (name !== 'migrations') await sql`delete from ${sql.id(name)}`.execute(db);
}

const ID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/g;

/** Seals secrets anew, and changes ids wherever they stand, in JSON too. */
export const translator =
  (from: Keyring | null, to: Keyring, ids: Map<string, string>) =>
  (value: string): string => {
    if (!isSealed(value))
      return ids.size > 0 ? value.replace(ID, (id) => ids.get(id) ?? id) : value;
    try {
      return from ? to.seal(from.open(value)) : value;
    } catch {
      // It could not be opened where it came from either.
      return value;
    }
  };
