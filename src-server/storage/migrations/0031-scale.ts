import { countTriggersFor } from './count-triggers.ts';

export const arrivals = `
create table event_arrivals (
  org_id text not null references organisations (id),
  module text not null,
  since bigint not null,
  total integer not null,
  primary key (org_id, module, since)
);
`;

/** By the quarter of an hour, because each time zone's days begin with one. */
const triggers = countTriggersFor([
  {
    table: 'events',
    counts: 'event_arrivals',
    key: 'org_id, module, since',
    keyOf: (row: string): string =>
      `${row}.org_id, ${row}.module, ${row}.analysed_at / 900000 * 900000`,
    isCounted: (): string => 'true',
    watched: 'org_id, module, analysed_at',
  },
]);

/** A subquery that names the outer row would keep a scan on one core. A function does not. */
const inEvents = (column: string): string => `
create function has_event_with_${column}(incident varchar, patterns varchar[]) returns boolean
  language plpgsql stable parallel safe as $$ begin return exists (
    select 1 from events where incident_id = incident and ${column} like any (patterns)); end $$;`;

/** An index answers alone only for pages that a vacuum has seen, and by default a fifth may wait. */
const vacuumSooner = (table: string): string => `
alter table ${table} set (
  autovacuum_vacuum_insert_scale_factor = 0.02, autovacuum_vacuum_scale_factor = 0.05);`;

export const scale = {
  sqlite: triggers.sqlite,
  postgres: [
    triggers.postgres,
    ...['host', 'search_text'].map(inEvents),
    ...['incidents', 'events'].map(vacuumSooner),
  ].join(''),
};
