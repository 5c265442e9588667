import { setImmediate } from 'node:timers/promises';
import { somethingWentWrong } from '../../src-shared/contract/problem.ts';
import { DAY, HOUR, MINUTE, SECOND } from '../../src-shared/time/clock.ts';
import { newId, type Row } from '../storage/rows.ts';
import type { World } from '../world.ts';
import { type Receipt, send } from './channels/send.ts';
import { compose } from './composing.ts';
import { asUndelivered, Undelivered } from './failures.ts';
import type { Message } from './message.ts';
import { entitled, OUTBOX_SCOPE } from './outbox.ts';

type Delivery = Row<'deliveries'>;

export type Lane = 'mail' | 'integrations';

/** The waits between attempts. After the last, a delivery has failed. */
const BACK_OFF = [30 * SECOND, 2 * MINUTE, 10 * MINUTE, HOUR, 3 * HOUR, 8 * HOUR, 12 * HOUR];
/** If its courier dies, a delivery is due again after this. */
const CLAIM = 5 * MINUTE;
/** A change of settings releases held deliveries at once. This is for what else may change. */
const HELD_INTERVAL = 6 * HOUR;
const LONGEST_HELD = 30 * DAY;

/** Tries each delivery that is due. Any number of couriers, in any process, may do so at once. */
export async function deliverDue(world: World, lane: Lane, stopping?: AbortSignal): Promise<void> {
  // A message's recipients follow one another, and share the work of writing it.
  let last: { key: string; message: Promise<Message> } | undefined;
  while (!stopping?.aborted) {
    const delivery = await claimNext(world, lane);
    if (!delivery) return;
    const { message_id, incident_id, failures } = delivery;
    const key = `${message_id} ${incident_id} ${delivery.attempts}`;
    let message: Message | undefined;
    let outcome: Receipt | Undelivered;
    try {
      if (failures > BACK_OFF.length + 1)
        throw new Undelivered('failed', 'Sending it was interrupted again and again.');
      if (last?.key !== key) last = { key, message: compose(world, message_id, incident_id) };
      message = await last.message;
      outcome = await send(world, delivery, message);
    } catch (error) {
      const expected = asUndelivered(error);
      if (!expected) world.log.error({ err: error, delivery: delivery.id }, 'Delivery failed');
      outcome = expected ?? new Undelivered('retrying', somethingWentWrong(delivery.id).message);
      if (!expected) last = undefined;
    }
    await record(world, delivery, message, outcome);
    await setImmediate();
  }
}

/** An integration gets one request at a time, and none while it has asked for a pause. */
async function claimNext({ db, clock }: World, lane: Lane): Promise<Delivery | undefined> {
  const now = clock.now();
  const due = db.read.selectFrom('deliveries').select('id').where('due_at', '<=', now);
  const paused = db.read.selectFrom('integrations').select('id').where('paused_until', '>', now);
  const busy = db.read
    .selectFrom('deliveries')
    .select('integration_id')
    .where('due_at', '>', now)
    .where('state', '=', 'sending')
    .where('integration_id', 'is not', null);
  const open =
    lane === 'mail'
      ? due.where('channel', '=', 'email')
      : due
          .where('channel', '!=', 'email')
          .where('integration_id', 'not in', paused)
          .where('integration_id', 'not in', busy);
  const next = open.orderBy('due_at').orderBy('id').limit(1);
  if (!(await next.executeTakeFirst())) return undefined;
  return db.write(OUTBOX_SCOPE, ({ sql }) =>
    sql
      .updateTable('deliveries')
      .set((it) => ({
        state: 'sending',
        claim: newId(),
        due_at: now + CLAIM,
        last_attempt_at: now,
        attempts: it('attempts', '+', 1),
        // It counts as a failure until it is known not to be, in case it takes the process down.
        failures: it('failures', '+', 1),
      }))
      .where('id', '=', next)
      .where('due_at', '<=', now)
      .returningAll()
      .executeTakeFirst(),
  );
}

function record(
  { db, clock }: World,
  delivery: Delivery,
  message: Message | undefined,
  outcome: Receipt | Undelivered,
): Promise<void> {
  const { id, org_id, claim, integration_id } = delivery;
  return db.write(OUTBOX_SCOPE, async (tx) => {
    const isFailure = outcome instanceof Undelivered;
    await tx.sql
      .updateTable('deliveries')
      .set({
        claim: null,
        ...(message && entitled(delivery.recipient, message.subject)),
        ...(isFailure
          ? afterFailure(delivery, outcome, clock.now(), message?.kind === 'test')
          : { state: 'sent', due_at: null, reason: null, ...outcome }),
      })
      .where('id', '=', id)
      .where('claim', '=', claim)
      .execute();
    if (isFailure && outcome.notBefore > 0) {
      await tx.sql
        .updateTable('integrations')
        .set({ paused_until: outcome.notBefore })
        .where('id', '=', integration_id)
        .execute();
    }
    tx.announce({ org_id, kind: 'deliveries', id });
  });
}

/** Someone is waiting for a test's answer, so it gets one attempt. */
function afterFailure(
  { attempts, failures, created_at }: Delivery,
  { outlook, message: reason, notBefore }: Undelivered,
  now: number,
  isTest: boolean,
): Partial<Delivery> {
  const wait = BACK_OFF[failures - 1];
  if (outlook === 'skipped') return { state: 'skipped', reason, due_at: null };
  if (outlook === 'held' && !isTest && now - created_at < LONGEST_HELD) {
    const untried = { attempts: attempts - 1, failures: failures - 1 };
    return { state: 'held', reason, due_at: now + HELD_INTERVAL, ...untried };
  }
  if (outlook === 'retrying' && !isTest && wait)
    return { state: 'retrying', reason, due_at: Math.max(now + wait, notBefore) };
  return { state: 'failed', reason, due_at: null };
}
