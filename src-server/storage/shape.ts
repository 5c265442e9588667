import { sql } from 'kysely';
import type { Sql, Store } from './store.ts';

export interface ForeignKey {
  /** The table that holds the key, and its columns. */
  table: string;
  columns: string[];
  target: string;
  targetColumns: string[];
  isNullable: boolean;
  /** Whether the database itself deals with these rows when their target is deleted. */
  isAutomatic: boolean;
}

export interface TableShape {
  name: string;
  columns: string[];
  optionalColumns: string[];
  primaryKey: string[];
  foreignKeys: ForeignKey[];
}

/** A row for each column, and for each column of each foreign key, in their order. */
interface Catalogue {
  columns: { owner: string; name: string; required: number; key_place: number }[];
  keys: {
    owner: string;
    key: string;
    name: string;
    target: string;
    target_name: string;
    automatic: number;
  }[];
}

const QUERIES: Record<Store['kind'], Record<keyof Catalogue, string>> = {
  sqlite: {
    columns: `
      select t.name as owner, c.name, c."notnull" as required, c.pk as key_place
      from pragma_table_list t, pragma_table_info(t.name) c
      where t.schema = 'main' and t.type = 'table' and t.name not like 'sqlite_%'
      order by t.name, c.cid`,
    keys: `
      select t.name as owner, cast(k.id as text) as key, k."from" as name, k."table" as target,
        k."to" as target_name, k.on_delete in ('CASCADE', 'SET NULL') as automatic
      from pragma_table_list t, pragma_foreign_key_list(t.name) k
      where t.schema = 'main' and t.type = 'table'
      order by k.id, k.seq`,
  },
  postgres: {
    columns: `
      select t.relname as owner, c.attname as name, c.attnotnull::int as required,
        coalesce(array_position(p.conkey, c.attnum), 0) as key_place
      from pg_class t
      join pg_attribute c on c.attrelid = t.oid and c.attnum > 0 and not c.attisdropped
      left join pg_constraint p on p.conrelid = t.oid and p.contype = 'p'
      where t.relkind = 'r' and t.relnamespace = current_schema()::regnamespace
      order by t.relname, c.attnum`,
    keys: `
      select t.relname as owner, k.conname as key, c.attname as name, f.relname as target,
        fc.attname as target_name, (k.confdeltype in ('c', 'n'))::int as automatic
      from pg_constraint k
      cross join unnest(k.conkey, k.confkey) with ordinality as part(own, other, place)
      join pg_class t on t.oid = k.conrelid
      join pg_class f on f.oid = k.confrelid
      join pg_attribute c on c.attrelid = t.oid and c.attnum = part.own
      join pg_attribute fc on fc.attrelid = f.oid and fc.attnum = part.other
      where k.contype = 'f' and t.relnamespace = current_schema()::regnamespace
      order by k.conname, part.place`,
  },
};

async function readCatalogue<Part extends keyof Catalogue>(
  db: Sql,
  kind: Store['kind'],
  part: Part,
): Promise<Catalogue[Part][number][]> {
  return (await sql.raw<Catalogue[Part][number]>(QUERIES[kind][part]).execute(db)).rows;
}

/** The tables as the database itself describes them, so that none can be forgotten. */
export async function readShapes({ read, kind }: Store): Promise<TableShape[]> {
  const allKeys = await readCatalogue(read, kind, 'keys');
  const tables = Map.groupBy(await readCatalogue(read, kind, 'columns'), ({ owner }) => owner);
  return [...tables].map(([table, columns]) => {
    const names = columns.map(({ name }) => name);
    const optionalColumns = columns.filter(({ required }) => !required).map(({ name }) => name);
    const keys = Map.groupBy(
      allKeys.filter(({ owner }) => owner === table),
      ({ key }) => key,
    );
    const foreignKeys = [...keys.values()].map((parts) => ({
      table,
      columns: parts.map(({ name }) => name),
      target: parts[0]?.target ?? '',
      targetColumns: parts.map(({ target_name }) => target_name),
      isNullable: parts.some(({ name }) => optionalColumns.includes(name)),
      isAutomatic: parts.some(({ automatic }) => automatic === 1),
    }));
    const placeOf = (key: ForeignKey): number => names.indexOf(key.columns[0] ?? '');
    return {
      name: table,
      columns: names,
      optionalColumns,
      primaryKey: columns
        .filter(({ key_place }) => key_place > 0)
        .toSorted((one, other) => one.key_place - other.key_place)
        .map(({ name }) => name),
      foreignKeys: foreignKeys.toSorted((one, other) => placeOf(one) - placeOf(other)),
    };
  });
}
