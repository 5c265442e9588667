export const signIn = `
alter table sessions add column name text;
alter table sessions add column ends_at bigint;
alter table sessions add column timed_out_at bigint;
alter table sessions add column watch_hash text;
create index sessions_by_watch on sessions (watch_hash);
create index sessions_by_scope on sessions (scope_org_id);
create index incidents_p0_by_arrival on incidents (created_at) where priority = 0;

create table session_settings (
  workspace_id text not null primary key references workspace (id),
  session_management smallint not null check (session_management in (0, 1)),
  system_activity smallint not null check (system_activity in (0, 1)),
  refresh_threshold integer not null
);

create table superseded_tokens (
  hash text not null primary key,
  created_at bigint not null
);

create table unknown_addresses (
  hash text not null primary key,
  failed_attempts integer not null,
  locked_until bigint,
  created_at bigint not null
);
create index unknown_addresses_by_age on unknown_addresses (created_at);

create table former_passwords (
  id text not null primary key,
  user_id text not null references users (id) on delete cascade,
  password_hash text,
  replaced_at bigint not null
);
create index former_passwords_by_user on former_passwords (user_id, replaced_at);

create table password_policies (
  org_id text not null primary key references organisations (id),
  rotate_password smallint not null check (rotate_password in (0, 1)),
  password_rotate_days integer not null,
  reuse_password integer not null
);

create table tickets (
  hash text not null primary key,
  purpose text not null check (purpose in ('reset', 'link')),
  user_id text not null references users (id) on delete cascade,
  email text not null,
  issued_by text references users (id) on delete cascade,
  issuer_scope_id text references organisations (id) on delete cascade,
  created_at bigint not null,
  expires_at bigint not null
);
create index tickets_by_user on tickets (user_id);

create table second_factors (
  user_id text not null primary key references users (id) on delete cascade,
  kind text not null check (kind in ('totp', 'email')),
  secret text,
  issued_at bigint not null,
  last_step bigint,
  confirmed_at bigint
);

create table recovery_codes (
  user_id text not null references second_factors (user_id) on delete cascade,
  hash text not null,
  primary key (user_id, hash)
);

create table sso_configurations (
  org_id text not null primary key references organisations (id),
  name text not null unique,
  protocol text not null check (protocol in ('oidc', 'saml')),
  issuer text not null,
  client_id text,
  client_secret text,
  sign_in_url text,
  certificate text,
  default_role text,
  revision integer not null,
  tested_at bigint
);

create table sso_domains (
  domain text not null primary key,
  org_id text not null references sso_configurations (org_id) on delete cascade
);

create table sso_identities (
  org_id text not null references sso_configurations (org_id) on delete cascade,
  subject text not null,
  user_id text not null references users (id) on delete cascade,
  created_at bigint not null,
  primary key (org_id, subject),
  unique (user_id, org_id)
);

create table sso_flows (
  state_hash text not null primary key,
  org_id text not null references sso_configurations (org_id) on delete cascade,
  purpose text not null check (purpose in ('sign-in', 'link', 'test')),
  user_id text references users (id) on delete cascade,
  session_id text references sessions (id) on delete cascade,
  verifier_hash text not null,
  salt text not null,
  callback_url text not null,
  return_url text not null,
  answered_at bigint,
  code_hash text unique,
  answer text,
  expires_at bigint not null
);
`;
