import { setMaxListeners } from 'node:events';
import { DAY, SECOND } from '../../src-shared/time/clock.ts';
import { repeat } from '../jobs/repeat.ts';
import { startRecurringReports } from '../reports/recurring-runs.ts';
import type { World } from '../world.ts';
import { deliverDue, type Lane } from './courier.ts';
import { OUTBOX_SCOPE } from './outbox.ts';
import { gatherAlerts } from './gathering.ts';
import { startDueReports } from './report-runs.ts';

/** Mail and integrations have couriers of their own, so that a slow one holds up no other. */
const COURIERS: Lane[] = ['mail', 'mail', 'integrations', 'integrations', 'integrations'];
const LOG_KEPT_FOR = 90 * DAY;

/** Makes and sends messages as they fall due, until `stopping` aborts. */
export function runAlerts(world: World, stopping: AbortSignal): Promise<unknown> {
  // Each loop listens to it, which Node would take for a leak.
  setMaxListeners(0, stopping);
  return Promise.all([
    repeat(world, stopping, {
      work: gatherAlerts,
      interval: 2 * SECOND,
      failure: 'Could not gather alerts',
    }),
    repeat(world, stopping, {
      work: startDueReports,
      interval: 15 * SECOND,
      failure: 'Could not start the scheduled reports',
    }),
    repeat(world, stopping, {
      work: startRecurringReports,
      interval: 15 * SECOND,
      failure: 'Could not start the recurring reports',
    }),
    ...COURIERS.map((lane) =>
      repeat(world, stopping, {
        work: () => deliverDue(world, lane, stopping),
        interval: 10 * SECOND,
        wakesOn: ({ kind }) => kind === 'deliveries',
        failure: 'Could not deliver alerts',
      }),
    ),
  ]);
}

/** Deletes old messages, with their deliveries, a few to a transaction. */
export async function sweepDeliveryLog(
  { db, clock }: World,
  stopping?: AbortSignal,
): Promise<void> {
  const old = db.read
    .selectFrom('alert_messages')
    .select('id')
    .where('created_at', '<', clock.now() - LOG_KEPT_FOR)
    .limit(100);
  while (!stopping?.aborted && (await old.executeTakeFirst())) {
    await db.write(OUTBOX_SCOPE, ({ sql }) =>
      sql.deleteFrom('alert_messages').where('id', 'in', old).execute(),
    );
  }
}
