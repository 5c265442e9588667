/** Statements for many rows. The query builder would take longer over each value than the database does. */
import { CompiledQuery } from 'kysely';
import type { Store } from './store.ts';

type Kind = Store['kind'];
type Mark = (value: unknown) => string;

export const valueOf = (row: object, column: string): unknown => Reflect.get(row, column);

function statement(kind: Kind, write: (mark: Mark) => string): CompiledQuery {
  const values: unknown[] = [];
  const text = write((value) =>
    values.push(value) && kind === 'postgres' ? `$${values.length}` : '?',
  );
  return CompiledQuery.raw(text, values);
}

function typeOf(values: unknown[]): string {
  const some = values.find((value) => value !== null);
  if (some instanceof Uint8Array) return 'bytea';
  if (typeof some !== 'number') return 'text';
  return values.every((value) => value === null || Number.isSafeInteger(value))
    ? 'bigint'
    : 'float8';
}

const isUniform = (rows: object[], column: string): boolean =>
  rows.every((row) => valueOf(row, column) === valueOf(rows[0] ?? row, column));

/** Some columns of the rows, as the table `given`. Its columns are `column1` and so on. */
function given(kind: Kind, rows: object[], columns: string[], mark: Mark): string {
  if (kind === 'sqlite') {
    const tuples = rows.map((row) => `(${columns.map((it) => mark(valueOf(row, it))).join()})`);
    return `(values ${tuples.join()}) as given`;
  }
  const arrays = columns.map((column) => {
    const values = rows.map((row) => valueOf(row, column));
    return `${mark(values)}::${typeOf(values)}[]`;
  });
  return `unnest(${arrays.join()}) as given (${columns.map((_, at) => `column${at + 1}`).join()})`;
}

/** What gives a column's values: one parameter if all rows agree, or else a column of `varying`. */
function sourceOf(rows: object[], column: string, varying: string[], mark: Mark): string {
  const [first = {}] = rows;
  return isUniform(rows, column)
    ? mark(valueOf(first, column))
    : `given.column${varying.push(column)}`;
}

export const updating = (
  kind: Kind,
  table: string,
  rows: object[],
  columns: string[],
): CompiledQuery =>
  statement(kind, (mark) => {
    const varying = ['id'];
    const settings = columns.map((it) => `${it} = ${sourceOf(rows, it, varying, mark)}`);
    return `update ${table} set ${settings.join()}
      from ${given(kind, rows, varying, mark)} where ${table}.id = given.column1`;
  });

type Inserting = (rows: object[]) => CompiledQuery;

interface Insertion {
  /** Up to the values, and after them. */
  start: string;
  ending: string;
  columns: string[];
}

/** PostgreSQL pays for each parameter, so it gets a column at a time. */
export const insertingColumns =
  ({ start, ending, columns }: Insertion): Inserting =>
  (rows) =>
    statement('postgres', (mark) => {
      const varying: string[] = [];
      const sources = columns.map((it) => sourceOf(rows, it, varying, mark));
      const from =
        varying.length > 0
          ? given('postgres', rows, varying, mark)
          : `generate_series(1, ${rows.length})`;
      return `${start} select ${sources.join()} from ${from}${ending}`;
    });

/** SQLite keeps the statements that it has prepared, so it gets the same text again and again. */
export function insertingRows({ start, ending, columns }: Insertion): Inserting {
  const tuple = `(${columns.map(() => '?').join()})`;
  const texts = new Map<number, string>();
  return (rows) => {
    const text =
      texts.get(rows.length) ?? `${start} values ${rows.map(() => tuple).join()}${ending}`;
    texts.set(rows.length, text);
    const values: unknown[] = [];
    for (const row of rows) for (const column of columns) values.push(valueOf(row, column));
    return CompiledQuery.raw(text, values);
  };
}
