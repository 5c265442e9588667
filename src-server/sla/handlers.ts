import { read } from '../../src-shared/contract/permissions.ts';
import { invalidField, refusal } from '../../src-shared/contract/problem.ts';
import type { Sla, slaCalls } from '../../src-shared/sla/calls.ts';
import { formatTarget } from '../../src-shared/sla/durations.ts';
import { SlaPolicy } from '../../src-shared/sla/policy.ts';
import { canAll } from '../access/access.ts';
import { recordActivity } from '../activity/activity.ts';
import type { Handlers, Viewer } from '../http/handler.ts';
import { readUserNames } from '../members/queries.ts';
import { findPlaced } from '../organisations/terms.ts';
import { idsBelow } from '../rules/reach.ts';
import type { UserCommand } from '../storage/command.ts';
import { readJson } from '../storage/rows.ts';
import type { Sql } from '../storage/store.ts';

async function findFollowers({ sql, orgId }: Viewer): Promise<string[]> {
  const following = sql
    .selectFrom('organisations')
    .select('id')
    .where('id', 'not in', sql.selectFrom('sla_policies').select('org_id'));
  return idsBelow(sql, orgId, following);
}

async function getSla(viewer: Viewer): Promise<Sla> {
  const { sql, orgId } = viewer;
  const primary = (await findPlaced(sql, orgId))?.primary;
  const line = [orgId, primary?.id ?? '', primary?.mssp_org_id ?? ''];
  const rows = await sql
    .selectFrom('sla_policies')
    .innerJoin('organisations', 'organisations.id', 'org_id')
    .select(['org_id', 'name', 'terms', 'sla_policies.revision'])
    .where('org_id', 'in', line)
    .execute();
  const [nearest] = line.flatMap((id) => rows.filter((row) => row.org_id === id));
  const isOwn = nearest?.org_id === orgId;
  return {
    policy: nearest ? readJson(SlaPolicy, nearest.terms) : null,
    inherited_from: isOwn ? null : (nearest?.name ?? null),
    revision: isOwn ? nearest.revision : 0,
    followers: (await findFollowers(viewer)).length,
  };
}

async function setPolicy(
  command: UserCommand,
  policy: SlaPolicy | null,
  basedOn?: number,
): Promise<void> {
  const { sql, orgId: org_id, now } = command;
  const before = await getSla(command);
  if (basedOn !== undefined && basedOn !== before.revision) {
    throw refusal('conflict', 'Someone else changed the policy while you were editing it.');
  }
  for (const userId of policy?.escalate_to ?? []) {
    if (await canAll(command, userId, [read('incidents')])) continue;
    throw invalidField('escalate_to', 'Escalations go only to people who can see the incidents.');
  }
  await sql.deleteFrom('sla_policies').where('org_id', '=', org_id).execute();
  if (policy) {
    const row = {
      org_id,
      terms: JSON.stringify(policy),
      revision: before.revision + 1,
      updated_at: now,
    };
    await sql.insertInto('sla_policies').values(row).execute();
  }
  const own = before.inherited_from ? null : before.policy;
  const details = {
    field: 'SLA policy',
    old: await describe(sql, own),
    new: await describe(sql, policy),
  };
  await recordActivity(command, { subject: ['organisation', org_id], action: 'changed', details });
  for (const id of [org_id, ...(await findFollowers(command))])
    command.announce('organisation', null, id);
}

const shown = (minutes: number | null): string => (minutes ? formatTarget(minutes) : 'none');

async function describe(sql: Sql, policy: SlaPolicy | null): Promise<string> {
  if (!policy) return 'None of its own';
  const { days, from, to, holidays } = policy.hours;
  const nameOf = await readUserNames(sql, policy.escalate_to);
  return [
    ...Object.entries(policy.targets).map(
      ([name, it]) =>
        `${name} ${shown(it.acknowledge)} / ${shown(it.resolve)}${it.business_hours ? ' in business hours' : ''}`,
    ),
    `days ${days.join(' ')}, ${from} to ${to}`,
    `holidays ${holidays.join(' ') || 'none'}`,
    `unacknowledged P0 ${shown(policy.p0_unacknowledged)}`,
    `escalates to ${policy.escalate_to.map(nameOf).join(', ') || 'nobody'}`,
  ].join('; ');
}

export const slaHandlers: Handlers<typeof slaCalls> = {
  getSla,
  setSla: (context, { body }) =>
    context.command(async (command) => {
      await setPolicy(command, body.policy, body.revision);
      return getSla(command);
    }),
};
