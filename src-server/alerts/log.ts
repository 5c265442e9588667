import { type SelectQueryBuilder, sql as raw } from 'kysely';
import type { DeliveryFilter } from '../../src-shared/alerts/calls.ts';
import { type Delivery, type MessageKind, RETRIABLE } from '../../src-shared/alerts/delivery.ts';
import { WHOLE_SERVER } from '../../src-shared/changes/calls.ts';
import { read } from '../../src-shared/contract/permissions.ts';
import { notFound, refusal } from '../../src-shared/contract/problem.ts';
import { DAY, toInstant, toOptionalInstant } from '../../src-shared/time/clock.ts';
import { viewersBelow } from '../access/customers.ts';
import { recordActivity } from '../activity/activity.ts';
import type { OrgContext, Viewer } from '../http/handler.ts';
import { findRules } from '../rules/visible.ts';
import type { Command, UserCommand } from '../storage/command.ts';
import { contains, countOf, searchTerms } from '../storage/queries.ts';
import type { Row } from '../storage/rows.ts';
import type { Schema } from '../storage/schema.ts';
import { readOrganisation } from './organisation.ts';
import { postMessage } from './outbox.ts';
import type { Destination } from './recipients.ts';

type Logged = Row<'deliveries'> & {
  kind: MessageKind;
  rule_id: string | null;
  paused_until: number | null;
};
type Log = SelectQueryBuilder<Schema, 'deliveries' | 'alert_messages', Logged>;

/** The organisations and the rules whose messages someone may know of. */
export interface Sight {
  orgIds: string[];
  ruleIds: string[];
}

/** A subject names an organisation and a rule, either of which may be hidden from a reader. */
export async function readSight(context: OrgContext): Promise<Sight> {
  const { sql, orgId } = context;
  const about = await sql
    .selectFrom('alert_messages')
    .select(['about_org_id', 'rule_id'])
    .distinct()
    .where('org_id', '=', orgId)
    .execute();
  const isWide = about.some((it) => it.about_org_id !== orgId);
  const below = isWide ? await viewersBelow(context, read('rules')) : [];
  const rules = await findRules(context, ['', ...new Set(about.flatMap((it) => it.rule_id ?? []))]);
  return { orgIds: [orgId, ...below.map((it) => it.orgId)], ruleIds: rules.map((it) => it.id) };
}

export function deliveryLog(
  { sql, orgId }: Viewer,
  { orgIds, ruleIds }: Sight,
  filter: DeliveryFilter = {},
): Log {
  const { state, channel, integration_id, message_id, search_rule_id: rule_id } = filter;
  let log = sql
    .selectFrom('deliveries')
    .innerJoin('alert_messages', 'alert_messages.id', 'deliveries.message_id')
    .selectAll('deliveries')
    .select(['kind', 'rule_id'])
    .select((it) =>
      it
        .selectFrom('integrations')
        .select('paused_until')
        .whereRef('integrations.id', '=', 'integration_id')
        .as('paused_until'),
    )
    .where('deliveries.org_id', '=', orgId)
    .where('about_org_id', 'in', orgIds)
    .where((it) => it('rule_id', 'is', null).or('rule_id', 'in', ['', ...ruleIds]))
    .where((it) => it.and({ state, channel, integration_id, message_id, rule_id }));
  for (const term of searchTerms(filter.search)) log = log.where(contains('search_text', term));
  return log.orderBy('deliveries.created_at', 'desc').orderBy('deliveries.id', 'desc');
}

export const presentDelivery = (row: Logged): Delivery => ({
  id: row.id,
  message_id: row.message_id,
  kind: row.kind,
  subject: row.subject,
  search_rule_id: row.rule_id,
  channel: row.channel,
  recipient: row.recipient,
  integration_id: row.integration_id,
  state: row.state,
  reason: row.reason,
  reference: row.reference,
  is_retriable: RETRIABLE.includes(row.state) && (row.channel === 'email' || !!row.integration_id),
  attempts: row.attempts,
  created_at: toInstant(row.created_at),
  last_attempt_at: toOptionalInstant(row.last_attempt_at),
  next_attempt_at:
    row.due_at === null || row.state === 'sending'
      ? null
      : toInstant(Math.max(row.due_at, row.paused_until ?? 0)),
});

export const getDelivery = async (viewer: Viewer, sight: Sight, id: string): Promise<Delivery> =>
  presentDelivery(
    await deliveryLog(viewer, sight)
      .where('deliveries.id', '=', id)
      .executeTakeFirstOrThrow(() => notFound('Delivery')),
  );

/** Every window asks, and nearly always there are none, which an index tells at once. */
export async function countUndelivered(
  context: OrgContext,
): Promise<{ held: number; failed: number }> {
  const { sql, orgId, now } = context;
  const stuck = sql
    .selectFrom('deliveries')
    .select('id')
    .where('org_id', '=', orgId)
    .where(raw<boolean>`state in ('held', 'failed')`)
    .where((it) => it('state', '=', 'held').or('last_attempt_at', '>', now - DAY));
  if (!(await stuck.limit(1).executeTakeFirst())) return { held: 0, failed: 0 };
  const sight = await readSight(context);
  const countIn = (state: 'held' | 'failed'): Promise<number> =>
    countOf(
      deliveryLog(context, sight, { state })
        .where('deliveries.id', 'in', stuck)
        .where('kind', '!=', 'test'),
    );
  return { held: await countIn('held'), failed: await countIn('failed') };
}

/** Queues one again, or else all that have not gone. Gives how many. */
export async function retryDeliveries(
  command: UserCommand,
  sight: Sight,
  id?: string,
): Promise<number> {
  const { sql, orgId, now } = command;
  const one = id === undefined ? undefined : await getDelivery(command, sight, id);
  if (one && one.channel !== 'email' && !one.integration_id)
    throw refusal('wrong_state', 'Its integration was deleted.');
  const all = deliveryLog(command, sight)
    .clearSelect()
    .clearOrderBy()
    .select('deliveries.id')
    .where('kind', '!=', 'test');
  const { numUpdatedRows } = await sql
    .updateTable('deliveries')
    .set({ state: 'queued', failures: 0, due_at: now })
    // Whoever retries a failure has read that its ticket may exist.
    .set('unanswered_at', (it) =>
      it.case().when('state', '!=', 'failed').then(it.ref('unanswered_at')).end(),
    )
    .where('org_id', '=', orgId)
    .where('state', 'in', RETRIABLE)
    .where((it) => it('channel', '=', 'email').or('integration_id', 'is not', null))
    .where((it) => (one ? it('id', '=', one.id) : it('id', 'in', all)))
    .executeTakeFirstOrThrow();
  const count = Number(numUpdatedRows);
  if (one && count === 0)
    throw refusal('wrong_state', `This delivery is ${one.state}, so there is nothing to retry.`);
  if (count === 0) return 0;
  await recordActivity(command, {
    subject: ['delivery', id ?? orgId],
    action: 'changed',
    details: { field: 'state', new: 'queued', count },
  });
  command.announce('deliveries', id ?? null);
  return count;
}

/** What was waiting for a setting is tried at once: an integration's, or else the server's. */
export async function releaseHeld(command: Command, integrationId?: string): Promise<void> {
  const { numUpdatedRows } = await command.sql
    .updateTable('deliveries')
    .set({ due_at: command.now })
    .where('due_at', '>', command.now)
    .where('state', 'in', ['held', 'retrying'])
    .where((it) => it.and({ integration_id: integrationId }))
    .executeTakeFirstOrThrow();
  if (numUpdatedRows > 0n)
    command.announce('deliveries', null, integrationId ? command.orgId : WHOLE_SERVER);
}

export async function sendTest(
  command: UserCommand,
  destinations: Destination[],
): Promise<{ message_id: string }> {
  const { name } = await readOrganisation(command.sql, command.orgId);
  const content = {
    kind: 'test',
    title: `${name}: a test from Picket`,
    text: 'This is a test. Alerts will arrive here in the same way.',
    path: '/incidents',
  } as const;
  const message_id = await postMessage(command, { content, destinations });
  await recordActivity(command, {
    subject: ['delivery', message_id],
    action: 'created',
    details: { field: 'test for', new: destinations.map((it) => it.recipient).join(', ') },
  });
  return { message_id };
}
