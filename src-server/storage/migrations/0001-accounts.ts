export const accounts = `
create table organisations (
  id text not null primary key,
  name text not null,
  status text not null,
  parent_id text references organisations (id),
  is_sample smallint not null check (is_sample in (0, 1)),
  last_incident_number integer not null,
  created_at bigint not null
);

create table users (
  id text not null primary key,
  email text not null unique,
  first_name text not null,
  second_name text not null,
  sort_name text not null,
  password_hash text,
  is_provider_staff smallint not null check (is_provider_staff in (0, 1)),
  created_at bigint not null
);

create table workspace (
  id text not null primary key,
  owner_id text references users (id),
  inactivity_interval double precision not null,
  inactivity_modal_timeout double precision not null,
  internet_access smallint not null check (internet_access in (0, 1)),
  allowed_ranges text not null,
  proxy_url text,
  certificate_authorities text,
  created_at bigint not null
);

create table memberships (
  org_id text not null references organisations (id),
  user_id text not null references users (id),
  role text not null,
  created_at bigint not null,
  primary key (org_id, user_id)
);
create index memberships_by_user on memberships (user_id);

create table sessions (
  id text not null primary key,
  user_id text not null references users (id),
  kind text not null check (kind in ('interactive', 'api')),
  default_org_id text references organisations (id),
  request_token_hash text,
  last_active_at bigint not null,
  created_at bigint not null
);

create table tokens (
  hash text not null primary key,
  session_id text not null references sessions (id) on delete cascade,
  kind text not null check (kind in ('access', 'refresh')),
  issued_at bigint not null,
  expires_at bigint,
  replaced_at bigint,
  successor_salt text
);
create index tokens_by_session on tokens (session_id);

create table idempotency_keys (
  user_id text not null references users (id),
  key text not null,
  request_hash text not null,
  reply text not null,
  created_at bigint not null,
  primary key (user_id, key)
);

create table comments (
  id text not null primary key,
  org_id text not null references organisations (id),
  subject_id text not null,
  author_id text not null references users (id),
  body text not null,
  created_at bigint not null
);

create table activities (
  id text not null primary key,
  org_id text not null references organisations (id),
  subject_kind text not null,
  subject_id text not null,
  action text not null,
  user_id text references users (id),
  details text not null,
  comment_id text references comments (id),
  created_at bigint not null
);
create index activities_by_subject on activities (subject_id, created_at);
`;
