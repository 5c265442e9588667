import { countTriggersFor } from './count-triggers.ts';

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

export const countTriggers = countTriggersFor([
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
]);
