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
`;
