import { type RawBuilder, sql, type SqlBool } from 'kysely';
import type { ForeignKey, TableShape } from '../../storage/shape.ts';
import type { Sql } from '../../storage/store.ts';
import { type AnyRow, columnList } from '../../storage/pages.ts';

/**
 * What becomes of a row that optionally refers to an organisation that goes. A test holds this to
 * the schema: emptying the column is not always safe, and would free a confined session.
 */
export const WHEN_ORGANISATION_GOES: Record<string, 'unlink' | 'delete'> = {
  'comments.mssp_org_id': 'unlink',
  'organisations.mssp_org_id': 'unlink',
  'organisations.parent_id': 'delete',
  'organisations.watched_by': 'delete',
  'pictures.org_id': 'delete',
  'sessions.default_org_id': 'unlink',
  'sessions.scope_org_id': 'delete',
  'workspace.home_org_id': 'unlink',
};

export const nameOfKey = (key: ForeignKey): string => `${key.table}.${key.columns.join()}`;

/** Whether a row of the table is one of these. */
export function isAmong({ primaryKey }: TableShape, rows: AnyRow[]): RawBuilder<SqlBool> {
  const valuesOf = (row: AnyRow): unknown[] => primaryKey.map((column) => row[column]);
  const [first = ''] = primaryKey;
  const leading = sql<SqlBool>`${sql.id(first)} in (${sql.join([...new Set(rows.map((row) => row[first]))])})`;
  if (primaryKey.length === 1) return leading;
  // The test of the first column alone is what lets both databases use the index.
  const tuples = rows.map((row) => sql`(${sql.join(valuesOf(row))})`);
  return sql`${leading} and (${columnList(primaryKey)}) in (${sql.join(tuples)})`;
}

/** Deletes rows with all that cannot exist without them, and unlinks what can. */
export async function erase(
  db: Sql,
  shapes: TableShape[],
  table: string,
  where: RawBuilder<SqlBool>,
): Promise<void> {
  for (const key of shapes.flatMap(({ foreignKeys }) => foreignKeys)) {
    if (key.target !== table || key.isAutomatic) continue;
    const refers = sql<SqlBool>`(${columnList(key.columns)}) in (
      select ${columnList(key.targetColumns)} from ${sql.id(table)} where ${where})`;
    if (key.isNullable && WHEN_ORGANISATION_GOES[nameOfKey(key)] !== 'delete') {
      const emptied = sql.join(key.columns.map((column) => sql`${sql.id(column)} = null`));
      await sql`update ${sql.id(key.table)} set ${emptied} where ${refers}`.execute(db);
    } else if (key.table !== table) {
      await erase(db, shapes, key.table, refers);
    }
  }
  await sql`delete from ${sql.id(table)} where ${where}`.execute(db);
}
