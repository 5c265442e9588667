export const discussion = `
alter table comments add column subject_kind text not null default 'incident';
alter table comments add column internal smallint not null default 0 check (internal in (0, 1));
alter table comments add column mentions text not null default '[]';
alter table comments add column revision integer not null default 1;
alter table comments add column edited_at bigint;
alter table comments add column deleted_at bigint;

create table attachments (
  id text not null primary key,
  org_id text not null references organisations (id),
  comment_id text references comments (id) on delete cascade,
  name text not null,
  size integer not null,
  created_by text not null references users (id),
  created_at bigint not null
);
create index attachments_by_comment on attachments (comment_id);

create table attachment_contents (
  attachment_id text not null primary key references attachments (id) on delete cascade,
  bytes blob not null
);

create table notifications (
  id text not null primary key,
  org_id text not null references organisations (id),
  user_id text references users (id) on delete cascade,
  kind text not null,
  actor_id text,
  module text,
  subject_kind text,
  subject_id text,
  comment_id text,
  total integer not null,
  created_at bigint not null,
  updated_at bigint not null
);
create index notifications_by_user on notifications (user_id, updated_at);
create index notifications_by_organisation on notifications (org_id, updated_at);

create table notification_reads (
  notification_id text not null references notifications (id) on delete cascade,
  user_id text not null references users (id) on delete cascade,
  total integer not null,
  primary key (notification_id, user_id)
);

create table incident_viewers (
  incident_id text not null references incidents (id) on delete cascade,
  user_id text not null references users (id) on delete cascade,
  view_id text not null,
  expires_at bigint not null,
  primary key (incident_id, user_id, view_id)
);
`;
