export const bulkAndSla = `
alter table incidents add column created_by text references users (id);
alter table incidents add column field_revisions text not null default '{}';
alter table incidents add column acknowledged_at bigint;
alter table incidents add column waiting_by text references users (id);
alter table incidents add column due_for text;
alter table incidents add column clock_from bigint;
alter table incidents add column clock_pauses text not null default '[]';
alter table incidents add column alarms_rung integer not null default 0;
alter table incidents add column wake_at bigint;
create index incidents_by_waking on incidents (wake_at) where wake_at is not null;
create index incidents_by_survivor on incidents (merged_into) where merged_into is not null;
create index incidents_by_manager on incidents (managed_by) where managed_by is not null;

create table merged_events (
  incident_id text not null references incidents (id),
  event_id text not null,
  primary key (incident_id, event_id)
);

create table merge_loans (
  incident_id text not null primary key references incidents (id),
  own_priority smallint not null check (own_priority in (0, 1, 2)),
  priority_revision integer not null,
  tags text not null
);

create table bulk_edits (
  id text not null primary key,
  org_id text not null references organisations (id),
  subject text not null check (subject in ('incidents', 'events')),
  change text not null,
  secret_comment text,
  undoes text,
  created_by text not null references users (id),
  created_at bigint not null
);
create unique index bulk_edits_by_undone on bulk_edits (undoes) where undoes is not null;

create table bulk_batches (
  bulk_id text not null references bulk_edits (id) on delete cascade,
  position integer not null,
  size integer not null,
  changed integer not null,
  unchanged integer not null,
  failed integer not null,
  entries text not null,
  primary key (bulk_id, position)
);

create table sla_policies (
  org_id text not null primary key references organisations (id),
  terms text not null,
  revision integer not null,
  updated_at bigint not null
);

create table applied_terms (
  org_id text not null primary key references organisations (id),
  digest text not null,
  next_number integer
);
`;
