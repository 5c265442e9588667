import type { IntegrationKind } from '../../../src-shared/alerts/destinations.ts';
import type { Row } from '../../storage/rows.ts';
import type { World } from '../../world.ts';
import { Undelivered } from '../failures.ts';
import type { Message } from '../message.ts';
import { sendByMail } from './email.ts';
import type { Receipt, Target } from './http.ts';
import { sendToJira } from './jira.ts';
import { sendToSlack } from './slack.ts';
import { sendToTeams } from './teams.ts';
import { sendToWebhook } from './webhook.ts';

export type { Receipt };

const SENDERS: Record<IntegrationKind, (to: Target, message: Message) => Promise<Receipt>> = {
  webhook: sendToWebhook,
  slack: sendToSlack,
  teams: sendToTeams,
  jira: sendToJira,
};

/** Resolves once the recipient's server has taken the message. */
export async function send(
  world: World,
  { id, channel, recipient, integration_id, attempts, unanswered_at }: Row<'deliveries'>,
  message: Message,
): Promise<Receipt> {
  if (channel === 'email') return sendByMail(world, recipient, message);
  const integration = await world.db.read
    .selectFrom('integrations')
    .selectAll()
    .where('id', '=', integration_id)
    .executeTakeFirstOrThrow(() => new Undelivered('skipped', 'The integration was deleted.'));
  if (!integration.enabled && message.kind !== 'test')
    throw new Undelivered('skipped', 'The integration was turned off.');
  const url = world.keyring.open(integration.sealed_url);
  const secret = integration.sealed_secret ? world.keyring.open(integration.sealed_secret) : '';
  const history = { deliveryId: id, isRetry: attempts > 1, unansweredAt: unanswered_at };
  return SENDERS[channel]({ world, ...history, integration, url, secret }, message);
}
