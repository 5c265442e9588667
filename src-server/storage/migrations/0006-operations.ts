export const operations = `
alter table workspace add column data_key_id text;
alter table workspace add column proxy_username text;
alter table workspace add column sealed_proxy_password text;
alter table workspace add column proxy_skips_allowed smallint not null default 1;

create table mail_server (
  host text not null primary key,
  port integer not null,
  security text not null check (security in ('tls', 'starttls', 'none')),
  username text,
  sealed_password text,
  from_address text not null,
  from_name text not null
);

create table outbox (
  id text not null primary key,
  org_id text not null references organisations (id),
  recipient text not null,
  subject text not null,
  sealed_text text not null,
  attempts integer not null,
  due_at bigint,
  failure text,
  created_at bigint not null
);
create index outbox_by_due_time on outbox (due_at);

create table retention_days (
  org_id text not null primary key references organisations (id),
  closed_incidents integer,
  activity integer,
  files integer
);
create index activities_by_comment on activities (comment_id) where comment_id is not null;

create table deletions (
  id text not null primary key references jobs (id),
  customer_id text not null
);

create table deletion_people (
  customer_id text not null,
  person_id text not null,
  primary key (customer_id, person_id)
);
`;
