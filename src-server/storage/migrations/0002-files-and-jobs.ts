export const filesAndJobs = `
create table files (
  id text not null primary key,
  org_id text not null references organisations (id),
  size bigint not null,
  sha256 text,
  created_by text not null references users (id),
  created_at bigint not null,
  unique (org_id, sha256)
);

create table file_chunks (
  file_id text not null references files (id) on delete cascade,
  start bigint not null,
  bytes blob not null,
  primary key (file_id, start)
);

create table jobs (
  id text not null primary key,
  org_id text not null references organisations (id),
  kind text not null,
  name text not null,
  state text not null check (state in ('queued', 'running', 'done', 'failed', 'cancelled')),
  progress double precision not null,
  attempt integer not null,
  fruitless_attempts integer not null,
  lease_until bigint,
  problem text,
  file_id text references files (id),
  scope_org_id text,
  scope_rights text,
  created_by text not null references users (id),
  created_at bigint not null,
  finished_at bigint
);
create index jobs_by_state on jobs (state, id);

create table imports (
  id text not null primary key references jobs (id),
  org_id text not null references organisations (id),
  file_id text not null references files (id),
  options text not null,
  format text,
  read integer not null,
  created integer not null,
  duplicate integer not null,
  invalid integer not null,
  failed integer not null,
  incidents integer not null
);
create index imports_by_organisation on imports (org_id, id);

create table import_refusals (
  import_id text not null references imports (id),
  position integer not null,
  line integer not null,
  reason text not null,
  primary key (import_id, position)
);

create table reports (
  id text not null primary key references jobs (id),
  org_id text not null references organisations (id),
  request text not null
);
`;
