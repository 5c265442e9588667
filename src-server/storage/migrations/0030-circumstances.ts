/** What cannot be worked out later: whether an SLA ran, which MSSP served, and what may have gone. */
export const circumstances = `
alter table incidents add column timed smallint not null default 0 check (timed in (0, 1));
update incidents set timed = 1 where breached = 1 or due_at is not null or exists (
  select 1 from organisations as own
  join organisations as top on top.id = coalesce(own.parent_id, own.id)
  join sla_policies as policy on policy.org_id in (own.id, top.id, top.mssp_org_id)
  where own.id = incidents.org_id and incidents.closed_at >= coalesce((
    select min(created_at) from activities
    where subject_id = policy.org_id and details like '%"field":"SLA policy"%'), policy.updated_at));

alter table comments add column mssp_org_id text references organisations (id);
update comments set mssp_org_id = (
  select top.mssp_org_id from organisations as place
  join organisations as own on own.id = coalesce(place.watched_by, place.id)
  join organisations as top on top.id = coalesce(own.parent_id, own.id)
  join users as author on author.id = comments.author_id
  where place.id = comments.org_id and (author.provider_role is not null or exists (
    select 1 from memberships where org_id = top.mssp_org_id and user_id = author.id)))
where internal = 1;

alter table deliveries add column unanswered_at bigint;
`;
