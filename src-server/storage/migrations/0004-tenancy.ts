export const tenancy = `
create table grants (
  org_id text not null references organisations (id),
  holder text not null,
  menu_key text not null,
  status text not null check (status in ('write', 'read', 'restricted')),
  primary key (org_id, holder, menu_key)
);

create table partnerships (
  org_id text not null references organisations (id),
  partner_id text not null references organisations (id),
  modules text not null,
  created_at bigint not null,
  primary key (org_id, partner_id)
);
create index partnerships_by_partner on partnerships (partner_id);

create table invitations (
  id text not null primary key,
  org_id text not null references organisations (id),
  email text not null,
  role text not null,
  token_hash text not null,
  invited_by text not null references users (id),
  expires_at bigint not null,
  unique (org_id, email)
);
create index invitations_by_token on invitations (token_hash);

create table contracts (
  id text not null primary key,
  org_id text not null references organisations (id),
  product text not null,
  tier text not null,
  start_date text not null,
  end_date text not null,
  quota integer,
  used integer not null,
  billed smallint not null check (billed in (0, 1)),
  renewal_recipients text not null,
  reminded_for text,
  revision integer not null,
  field_revisions text not null,
  check (start_date <= end_date)
);
create index contracts_by_organisation on contracts (org_id);

create table pictures (
  id text not null primary key,
  org_id text unique references organisations (id),
  user_id text unique references users (id),
  type text not null,
  bytes blob not null,
  check ((org_id is null) <> (user_id is null))
);

create table demo_requests (
  id text not null primary key,
  org_id text not null references organisations (id),
  menu_key text,
  requested_by text not null,
  attendees text not null,
  comment text not null,
  status text not null,
  created_at bigint not null
);
`;
