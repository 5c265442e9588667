import { setImmediate } from 'node:timers/promises';
import { pause, SECOND } from '../../src-shared/time/clock.ts';
import { runCommand } from '../storage/command.ts';
import type { World } from '../world.ts';
import { findOutdated, retimeSome } from './retiming.ts';
import { wakeSome } from './waking.ts';

/** It goes by the wall clock and the stored times, so a sleep or a restart only delays it. */
const LOOK_INTERVAL = 5 * SECOND;

/** Ends waits, rings alarms and applies changed terms, until `stopping` aborts. */
export async function runTimekeeper(world: World, stopping: AbortSignal): Promise<void> {
  let idle = new AbortController();
  const wake = (): void => idle.abort();
  stopping.addEventListener('abort', wake);
  const stopListening = world.db.listen({
    onChanges: (changes) => changes.some(({ kind }) => kind === 'organisation') && wake(),
  });
  while (!stopping.aborted) {
    idle = new AbortController();
    await keepTime(world, stopping).catch((error: unknown) =>
      world.log.error({ err: error }, 'Could not keep the SLA clocks'),
    );
    await pause(world.clock, LOOK_INTERVAL, idle.signal);
  }
  stopListening();
}

/**
 * Does all that is due, a short step for each organisation in turn. Each step looks again inside
 * its transaction, so any number of processes may do this at once.
 */
export async function keepTime(world: World, stopping?: AbortSignal): Promise<void> {
  const { db, clock, log } = world;
  const failing = new Set<string>();
  for (;;) {
    const due = await db.read
      .selectFrom('incidents')
      .select('org_id')
      .where('wake_at', '<=', clock.now())
      .orderBy('wake_at')
      .limit(5000)
      .execute();
    const waking = new Set(due.map((row) => row.org_id));
    const wanting = [...waking, ...(await findOutdated(db.read))];
    const orgIds = new Set(wanting.filter((id) => !failing.has(id)));
    if (orgIds.size === 0) return;
    const canMail = waking.size > 0 && (await world.mailer.isConfigured());
    for (const orgId of orgIds) {
      await setImmediate();
      if (stopping?.aborted) return;
      await runCommand(world, { orgId, userId: null }, (command) =>
        waking.has(orgId) ? wakeSome(command, canMail ? world : null) : retimeSome(command),
      ).catch((error: unknown) => {
        failing.add(orgId);
        log.error({ err: error, org_id: orgId }, 'Could not keep the SLA clocks');
      });
    }
  }
}
