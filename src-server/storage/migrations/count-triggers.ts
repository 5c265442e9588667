/** Triggers that keep a table of counts, so that no way of writing a row can forget to. */

export interface Counts {
  table: string;
  counts: string;
  /** The columns of `counts`, and their values for a row of `table`. */
  key: string;
  keyOf: (row: string) => string;
  isCounted: (row: string) => string;
  /** The columns of `table` that those read. */
  watched: string;
}

const addTo = ({ counts, key }: Counts, rows: string): string =>
  `insert into ${counts} (${key}, total) ${rows} on conflict (${key}) do update set total = ${counts}.total + excluded.total`;

const groupsIn = ({ keyOf, isCounted }: Counts, rows: string): string =>
  `select ${keyOf('it')}, count(*) from ${rows} it where ${isCounted('it')} group by ${keyOf('it')}`;

function onSqlite(of: Counts): string {
  const { table, counts, key, keyOf, isCounted, watched } = of;
  const add = addTo(of, `select ${keyOf('new')}, 1 where ${isCounted('new')}`);
  const take = `update ${counts} set total = total - 1 where (${key}) = (${keyOf('old')}) and ${isCounted('old')}`;
  return `
${addTo(of, groupsIn(of, table))};
create trigger ${counts}_in after insert on ${table} begin ${add}; end;
create trigger ${counts}_out after delete on ${table} begin ${take}; end;
create trigger ${counts}_moved after update of ${watched} on ${table} begin ${take}; ${add}; end;
`;
}

/** Once a statement, because updating one row again and again in a transaction is slow here. */
function onPostgres(of: Counts): string {
  const { table, counts, key } = of;
  const columns = key.split(', ');
  const keyIn = (name: string): string => columns.map((column) => `${name}.${column}`).join();
  const add = addTo(of, groupsIn(of, 'new_rows'));
  const take = `update ${counts} c set total = c.total - g.total from (${groupsIn(of, 'old_rows')}) g (${key}, total) where (${keyIn('c')}) = (${keyIn('g')})`;
  const both = `${groupsIn(of, 'new_rows')} union all ${groupsIn(of, 'old_rows').replace('count', '-count')}`;
  const move = addTo(
    of,
    `select ${key}, sum(total) from (${both}) g (${key}, total) group by ${key} having sum(total) <> 0`,
  );
  const trigger = (name: string, when: string, rows: string, work: string): string => `
create function ${name}() returns trigger language plpgsql as $$ begin ${work}; return null; end $$;
create trigger ${name} after ${when} on ${table} referencing ${rows} for each statement execute function ${name}();`;
  return [
    `${addTo(of, groupsIn(of, table))};`,
    trigger(`${counts}_in`, 'insert', 'new table as new_rows', add),
    trigger(`${counts}_out`, 'delete', 'old table as old_rows', take),
    trigger(`${counts}_moved`, 'update', 'old table as old_rows new table as new_rows', move),
    '',
  ].join('\n');
}

/** Also counts the rows that are there. Migrations rest on this text, so it must not change. */
export const countTriggersFor = (all: Counts[]): Record<'sqlite' | 'postgres', string> => ({
  sqlite: all.map(onSqlite).join(''),
  postgres: all.map(onPostgres).join(''),
});
