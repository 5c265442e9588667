export const events = `
alter table events add column tags_revision integer not null default 1;
alter table events add column credential_status_revision integer not null default 1;
create index events_by_assignee on events (assignee_id) where assignee_id is not null;

create table event_secrets (
  event_id text not null references events (id),
  kind text not null,
  sealed_text text not null,
  primary key (event_id, kind)
);

create table files_with_secrets (
  file_id text not null primary key references files (id) on delete cascade,
  emptied smallint not null check (emptied in (0, 1))
);

create table module_splits (
  org_id text not null references organisations (id),
  module text not null,
  from_module text not null,
  split_at bigint not null,
  primary key (org_id, module)
);

create table tags (
  id text not null primary key,
  org_id text not null references organisations (id),
  number integer not null,
  parent_id text references tags (id),
  priority integer not null,
  name text not null,
  old_keys text not null,
  title text not null,
  description text not null,
  menu_key text,
  tag_type text not null,
  category_type text not null,
  value_type text not null,
  display_type text not null,
  filter_name text not null,
  is_active smallint not null check (is_active in (0, 1)),
  is_for_dashboard smallint not null check (is_for_dashboard in (0, 1)),
  is_alert_group_by smallint not null check (is_alert_group_by in (0, 1)),
  is_deleted smallint not null check (is_deleted in (0, 1)),
  revision integer not null,
  field_revisions text not null,
  created_by text references users (id),
  created_at bigint not null,
  updated_by text references users (id),
  updated_at bigint not null,
  unique (org_id, number)
);
create index tags_by_parent on tags (parent_id) where parent_id is not null;

create table handovers (
  id text not null primary key,
  org_id text not null references organisations (id),
  from_user_id text references users (id),
  to_user_id text references users (id),
  note text not null,
  events_reassigned integer not null,
  events_kept integer not null,
  created_at bigint not null,
  accepted_at bigint
);
create index handovers_by_time on handovers (org_id, created_at);

create table handover_incidents (
  handover_id text not null references handovers (id) on delete cascade,
  incident_id text not null references incidents (id),
  org_id text not null references organisations (id),
  kept_because text,
  primary key (handover_id, incident_id)
);
create index handover_incidents_by_incident on handover_incidents (incident_id);
`;
