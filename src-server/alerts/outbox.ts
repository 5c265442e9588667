import { z } from 'zod';
import { Period } from '../../src-shared/alerts/settings.ts';
import { fold } from '../../src-shared/text/fold.ts';
import type { Command } from '../storage/command.ts';
import { insertRows, newId, type Row } from '../storage/rows.ts';
import type { Destination } from './recipients.ts';

export const OUTBOX_SCOPE = 'deliveries';

/** What is stored of a message: enough to write it when it is sent. */
export const Content = z.discriminatedUnion('kind', [
  z.object({
    kind: z.enum(['alert', 'digest']),
    title: z.string(),
    version: z.int(),
    period: Period.nullable(),
    attach: z.boolean(),
  }),
  z.object({ kind: z.literal('report'), title: z.string(), from: z.number(), to: z.number() }),
  z.object({
    kind: z.literal('file'),
    title: z.string(),
    text: z.string(),
    path: z.string(),
    job_id: z.string(),
  }),
  z.object({
    kind: z.enum(['notice', 'test']),
    title: z.string(),
    text: z.string(),
    path: z.string(),
  }),
]);
export type Content = z.output<typeof Content>;

export type Addressed = Destination & { incident_id?: string };

interface NewMessage {
  content: Content;
  destinations: Addressed[];
  ruleId?: string;
  /** Whose recipients they are, where that is not the organisation that it is about. */
  senderId?: string;
  streak?: number;
}

/** Stores a message about the command's organisation, which is sent once that has committed. */
export async function postMessage(command: Command, message: NewMessage): Promise<string> {
  const { sql, orgId, now } = command;
  const { content, destinations, ruleId = null, senderId = orgId, streak = 0 } = message;
  const id = newId();
  await sql
    .insertInto('alert_messages')
    .values({
      id,
      org_id: senderId,
      about_org_id: orgId,
      rule_id: ruleId,
      kind: content.kind,
      content: JSON.stringify(content),
      streak,
      created_at: now,
    })
    .execute();
  const deliveries = destinations.map(
    ({ channel, recipient, integration_id, incident_id = null }): Row<'deliveries'> => ({
      id: newId(),
      org_id: senderId,
      message_id: id,
      channel,
      recipient,
      integration_id,
      incident_id,
      ...entitled(recipient, content.title),
      state: 'queued',
      reason: null,
      reference: null,
      attempts: 0,
      failures: 0,
      claim: null,
      due_at: now,
      last_attempt_at: null,
      unanswered_at: null,
      created_at: now,
    }),
  );
  await insertRows(sql, 'deliveries', deliveries);
  command.announce('deliveries', null, senderId);
  return id;
}

export const entitled = (
  recipient: string,
  subject: string,
): Pick<Row<'deliveries'>, 'subject' | 'search_text'> => ({
  subject,
  search_text: fold(`${recipient} ${subject}`),
});
