import { createHmac } from 'node:crypto';
import { incidentDisplayId } from '../../../src-shared/incidents/incident.ts';
import { priorityLabel } from '../../../src-shared/incidents/lifecycle.ts';
import { SECOND, toInstant } from '../../../src-shared/time/clock.ts';
import { inertLine, type Message } from '../message.ts';
import { post, type Receipt, type Target } from './http.ts';

const payloadOf = ({ organisation, ...message }: Message): object => ({
  type: `picket.${message.kind}`,
  timestamp: toInstant(message.createdAt),
  data: {
    subject: message.subject,
    text: message.text,
    link: message.link,
    organisation: { id: organisation.id, name: organisation.name },
    rule: message.rule,
    total: message.total,
    incidents: message.incidents.map((incident) => ({
      id: incident.id,
      display_id: incidentDisplayId(incident.number),
      cause: incident.cause,
      triggered_at: toInstant(incident.at),
      title: inertLine(incident.title),
      host: incident.host,
      module: incident.module,
      issue: inertLine(incident.issue),
      priority: priorityLabel(incident.priority),
      magnitude: incident.magnitude,
      status: incident.status,
      events: incident.event_count,
      tlp: incident.tlp,
      link: incident.link,
    })),
  },
});

/** It is signed as the Standard Webhooks specification says, so receivers can use its libraries. */
export async function sendToWebhook(target: Target, message: Message): Promise<Receipt> {
  const { world, deliveryId, secret } = target;
  const body = JSON.stringify(payloadOf(message));
  const timestamp = `${Math.floor(world.clock.now() / SECOND)}`;
  const signature = createHmac('sha256', Buffer.from(secret.replace('whsec_', ''), 'base64'))
    .update(`${deliveryId}.${timestamp}.${body}`)
    .digest('base64');
  const headers = {
    'webhook-id': deliveryId,
    'webhook-timestamp': timestamp,
    'webhook-signature': `v1,${signature}`,
  };
  await post(target, { headers, body });
  return {};
}
