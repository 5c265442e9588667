export const lists = `
create table saved_filters (
  id text not null primary key,
  org_id text not null references organisations (id),
  name text not null,
  sort_name text not null,
  subject text not null check (subject in ('incidents', 'events')),
  module text,
  query text not null,
  shared smallint not null check (shared in (0, 1)),
  user_id text not null references users (id),
  revision integer not null,
  field_revisions text not null,
  updated_at bigint not null
);
create index saved_filters_by_name on saved_filters (org_id, sort_name);

create table incident_counts (
  org_id text not null references organisations (id),
  module text not null,
  status text not null,
  priority smallint not null,
  assignee text not null,
  total integer not null,
  primary key (org_id, module, status, priority, assignee)
);

create table event_counts (
  org_id text not null references organisations (id),
  module text not null,
  status text not null,
  magnitude text not null,
  total integer not null,
  primary key (org_id, module, status, magnitude)
);
`;

/** Triggers keep the counts, so that no way of writing a row can forget to. */
const COUNTS = [
  {
    table: 'incidents',
    counts: 'incident_counts',
    key: 'org_id, module, status, priority, assignee',
    keyOf: (row: string): string =>
      `${row}.org_id, ${row}.module, ${row}.status, ${row}.priority, coalesce(${row}.assignee_id, '')`,
    isCounted: (row: string): string => `${row}.archived = 0 and ${row}.merged_into is null`,
    watched: 'org_id, module, status, priority, assignee_id, archived, merged_into',
  },
  {
    table: 'events',
    counts: 'event_counts',
    key: 'org_id, module, status, magnitude',
    keyOf: (row: string): string => `${row}.org_id, ${row}.module, ${row}.status, ${row}.magnitude`,
    isCounted: (): string => 'true',
    watched: 'org_id, module, status, magnitude',
  },
];

type Counts = (typeof COUNTS)[number];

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

export const countTriggers = {
  sqlite: COUNTS.map(onSqlite).join(''),
  postgres: COUNTS.map(onPostgres).join(''),
};
