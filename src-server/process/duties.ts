import { once } from 'node:events';
import { SECOND } from '../../src-shared/time/clock.ts';
import type { Metrics } from '../operations/monitoring/metrics.ts';
import type { DatabaseLocation } from '../storage/store.ts';
import type { World } from '../world.ts';
import { keepHeapsSmall } from './heap.ts';
import { startThread } from './threads.ts';

export interface JobThread {
  started: Promise<unknown>;
  stop(): Promise<void>;
}

/** An error in this thread is left to end the process: its supervisor starts a sound one. */
export function startJobThread(database: DatabaseLocation): JobThread {
  const thread = startThread(import.meta.url, './job-thread', database, 24);
  return {
    started: new Promise((resolve) => thread.once('message', resolve)),
    async stop() {
      thread.postMessage('stop');
      await once(thread, 'exit');
    },
  };
}

const WINDOWS_HEAD_START = 3 * SECOND;

/** Leaves the processor to the app's windows while they open, unless something happens sooner. */
export function startJobThreadSoon(
  { db, clock }: World,
  database: DatabaseLocation,
): Pick<JobThread, 'stop'> {
  let thread: JobThread | undefined;
  const waits = [db.listen({ onChanges: begin }), clock.after(WINDOWS_HEAD_START, begin)];
  const stopWaiting = (): void => waits.forEach((end) => end());
  function begin(): void {
    stopWaiting();
    keepHeapsSmall();
    thread ??= startJobThread(database);
  }
  return {
    async stop() {
      stopWaiting();
      await thread?.stop();
    },
  };
}

/** Nothing is measured, or even loaded, until there is a token to guard the figures with. */
export async function startMetrics(world: World): Promise<Metrics | undefined> {
  const token = process.env.PICKET_METRICS_TOKEN?.trim();
  if (!token) return undefined;
  return (await import('../operations/monitoring/metrics.ts')).createMetrics(world, token);
}
