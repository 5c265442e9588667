export const accounts = `
create table regions (
  id text not null primary key,
  name text not null unique,
  url text not null,
  countries text not null
);

create table users (
  id text not null primary key,
  email text not null unique,
  first_name text not null,
  second_name text not null,
  sort_name text not null,
  password_hash text,
  provider_role text,
  contact_email text,
  phone_no text,
  country_code text,
  department text,
  job_title text,
  time_zone text,
  picture_id text,
  failed_attempts integer not null default 0,
  locked_until bigint,
  last_signed_in_at bigint,
  revision integer not null,
  field_revisions text not null,
  created_at bigint not null
);

create table organisations (
  id text not null primary key,
  name text not null,
  sort_name text not null,
  status text not null,
  parent_id text references organisations (id),
  mssp_org_id text references organisations (id),
  is_sample smallint not null check (is_sample in (0, 1)),
  last_incident_number integer not null,
  contact_email text,
  picture_id text,
  time_zone text not null default 'UTC',
  account_type text not null default 'customer',
  region_id text references regions (id),
  country text,
  expiry_date text,
  archived smallint not null default 0 check (archived in (0, 1)),
  read_mode smallint not null default 0 check (read_mode in (0, 1)),
  passive_scans smallint not null default 0 check (passive_scans in (0, 1)),
  modules text,
  asset_quota integer,
  user_quota integer,
  flags text not null default '{}',
  requires_sso smallint not null default 0 check (requires_sso in (0, 1)),
  revision integer not null,
  field_revisions text not null,
  created_by text references users (id),
  updated_by text references users (id),
  created_at bigint not null,
  updated_at bigint not null
);
create index organisations_by_parent on organisations (parent_id);
create index organisations_by_mssp on organisations (mssp_org_id);

create table workspace (
  id text not null primary key,
  owner_id text references users (id),
  home_org_id text references organisations (id),
  region_id text references regions (id),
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
  active smallint not null default 1 check (active in (0, 1)),
  allow_writes smallint not null default 1 check (allow_writes in (0, 1)),
  created_at bigint not null,
  primary key (org_id, user_id)
);
create index memberships_by_user on memberships (user_id);

create table sessions (
  id text not null primary key,
  user_id text not null references users (id),
  kind text not null check (kind in ('interactive', 'api')),
  method text not null,
  default_org_id text references organisations (id),
  scope_org_id text references organisations (id),
  scope_rights text,
  request_token_hash text,
  last_active_at bigint not null,
  created_at bigint not null
);
create index sessions_by_user on sessions (user_id);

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
create index activities_of_people on activities (org_id, created_at) where user_id is not null;
`;
