export const findings = `
create table assets (
  id text not null primary key,
  org_id text not null references organisations (id),
  kind text not null,
  value text not null,
  created_at bigint not null,
  unique (org_id, value, kind)
);

create table rules (
  id text not null primary key,
  org_id text not null references organisations (id),
  is_built_in smallint not null check (is_built_in in (0, 1)),
  version integer not null,
  created_by text references users (id)
);
create index rules_by_organisation on rules (org_id);

create table rule_versions (
  rule_id text not null references rules (id),
  version integer not null,
  title text not null,
  description text not null,
  module text not null,
  query text not null,
  priority smallint check (priority in (0, 1, 2)),
  group_by text not null,
  enabled smallint not null check (enabled in (0, 1)),
  created_by text references users (id),
  created_at bigint not null,
  primary key (rule_id, version)
);

create table incidents (
  id text not null primary key,
  org_id text not null references organisations (id),
  number integer not null,
  title text not null,
  sort_title text not null,
  search_text text not null,
  module text not null,
  issue text not null,
  host text,
  magnitude text not null,
  tags text not null,
  event_count integer not null,
  group_key text,
  rule_id text,
  rule_version integer,
  import_id text references imports (id),
  priority smallint not null check (priority in (0, 1, 2)),
  status text not null,
  close_reason text,
  assignee_id text references users (id),
  archived smallint not null check (archived in (0, 1)),
  validation text not null,
  merged_into text references incidents (id),
  managed_by text references organisations (id) on delete set null,
  waiting_until bigint,
  due_at bigint,
  breached smallint not null check (breached in (0, 1)),
  revision integer not null,
  priority_revision integer not null,
  status_revision integer not null,
  assignee_revision integer not null,
  created_at bigint not null,
  updated_at bigint not null,
  last_seen_at bigint not null,
  closed_at bigint,
  unique (org_id, number),
  foreign key (rule_id, rule_version) references rule_versions (rule_id, version),
  check ((closed_at is null) = (close_reason is null))
);
create index incidents_by_group on incidents (group_key);
create index incidents_by_assignee on incidents (assignee_id) where assignee_id is not null;
create index incidents_by_import on incidents (import_id);
create index incidents_by_rule on incidents (rule_id, rule_version);

create table incident_assets (
  incident_id text not null references incidents (id),
  asset_id text not null references assets (id) on delete cascade,
  primary key (incident_id, asset_id)
);

create index incident_assets_by_asset on incident_assets (asset_id);

create table incident_reads (
  incident_id text not null references incidents (id),
  user_id text not null references users (id),
  primary key (incident_id, user_id)
);

create table events (
  id text not null primary key,
  org_id text not null references organisations (id),
  fingerprint text not null,
  occurrence integer not null,
  incident_id text references incidents (id),
  import_id text references imports (id),
  source text not null,
  module text not null,
  issue text not null,
  title text not null,
  search_text text not null,
  magnitude text not null,
  host text,
  aliases text not null,
  addresses text not null,
  port integer check (port between 0 and 65535),
  url text,
  source_url text,
  location text,
  cves text not null,
  cvss double precision,
  tags text not null,
  status text not null,
  close_reason text,
  assignee_id text references users (id),
  follow_up text not null,
  attributes text not null,
  credential_status text,
  vip smallint not null check (vip in (0, 1)),
  flagged smallint not null check (flagged in (0, 1)),
  revision integer not null,
  magnitude_revision integer not null,
  status_revision integer not null,
  assignee_revision integer not null,
  seen_at bigint not null,
  last_seen_at bigint not null,
  scanned_at bigint,
  posted_at bigint,
  acquired_at bigint not null,
  analysed_at bigint not null,
  classified_at bigint,
  published_at bigint not null,
  updated_at bigint not null,
  closed_at bigint,
  unique (fingerprint, occurrence),
  check ((closed_at is null) = (close_reason is null))
);
create index events_by_time on events (org_id, analysed_at, id);
create index events_by_import on events (import_id);
create index events_by_module on events (org_id, module, analysed_at, id);
create index events_by_incident on events (incident_id, module, port, source, credential_status)
  where incident_id is not null;
create index events_with_cves on events (incident_id, module, cves) where cves <> '[]';
create index events_with_scores on events (incident_id, module, cvss) where cvss is not null;
create index events_with_addresses on events (incident_id, module, addresses) where addresses <> '';

create table event_details (
  event_id text not null primary key references events (id),
  description text,
  evidence text not null
);

create table event_assets (
  event_id text not null references events (id),
  asset_id text not null references assets (id) on delete cascade,
  primary key (event_id, asset_id)
);
create index event_assets_by_asset on event_assets (asset_id);
`;
