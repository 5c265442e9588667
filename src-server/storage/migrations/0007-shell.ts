export const shell = `
create table portal_edits (
  menu_key text not null primary key,
  kind text check (kind in ('application', 'module', 'menu')),
  changes text not null,
  revision integer not null,
  field_revisions text not null,
  created_at bigint not null
);

create index incidents_open on incidents (org_id, number, module, status, priority, assignee_id, archived, merged_into, closed_at)
  where closed_at is null;

create table favourites (
  user_id text not null references users (id) on delete cascade,
  page text not null,
  created_at bigint not null,
  primary key (user_id, page)
);

create table page_visits (
  org_id text not null references organisations (id),
  user_id text not null references users (id) on delete cascade,
  page text not null,
  visits integer not null,
  last_visited_at bigint not null,
  primary key (org_id, user_id, page)
);

create table recordings (
  id text not null primary key,
  org_id text not null references organisations (id),
  user_id text not null references users (id) on delete cascade,
  started_at bigint not null,
  ended_at bigint not null,
  parts integer not null,
  bytes bigint not null,
  stored_bytes bigint not null
);
create index recordings_by_organisation on recordings (org_id, stored_bytes);
create index recordings_by_start on recordings (started_at);

create table recording_parts (
  recording_id text not null references recordings (id) on delete cascade,
  position integer not null,
  gzip blob not null,
  primary key (recording_id, position)
);
`;
