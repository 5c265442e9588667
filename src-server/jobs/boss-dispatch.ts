import { once } from 'node:events';
import type { PgBoss } from 'pg-boss';
import { isFinished, JobKind, UNFINISHED } from '../../src-shared/jobs/calls.ts';
import { pause, retryDelay, systemClock } from '../../src-shared/time/clock.ts';
import type { Row } from '../storage/rows.ts';
import { SWEEP_QUEUE } from '../storage/store.ts';
import { WORKSPACE_SCOPE } from '../workspace/settings.ts';
import type { World } from '../world.ts';
import { attemptJob } from './attempt.ts';
import { JOB_KINDS } from './kinds.ts';
import { sweep } from './sweep.ts';

/** New jobs are announced. Polling is for those that another worker has put back. */
const WORK = { pollingIntervalSeconds: 2, heartbeatRefreshSeconds: 4 };

/**
 * Runs what pg-boss hands to this process, until `stopping` aborts. It hands a job out at least
 * once; the attempt's fenced steps make its effects happen exactly once.
 */
export async function dispatchByBoss(
  world: World,
  boss: PgBoss,
  stopping: AbortSignal,
): Promise<void> {
  const workers: { queue: string; id: string }[] = [];
  const wake = (queue?: string): void =>
    workers.forEach(
      (worker) => (queue ?? worker.queue) === worker.queue && boss.notifyWorker(worker.id),
    );
  const stopListening = world.db.listen({ onChanges() {}, onDispatch: wake, onGap: wake });

  async function work(queue: string, run: (id: string) => Promise<void>): Promise<void> {
    const id = await boss.work(queue, WORK, async (jobs) => {
      for (const job of jobs) await run(job.id);
      // The next job of that organisation has been waiting for this one.
      wake(queue);
    });
    workers.push({ queue, id });
  }

  for (const kind of JobKind.options) {
    for (let slot = 0; slot < JOB_KINDS[kind].concurrency; slot += 1) {
      await work(kind, (id) => runToItsEnd(world, id, stopping));
    }
  }
  await work(SWEEP_QUEUE, () => sweep(world, stopping));
  await catchUp(world, boss, stopping);

  if (!stopping.aborted) await once(stopping, 'abort');
  stopListening();
  await Promise.all(workers.map(({ queue, id }) => boss.offWork(queue, { id, wait: true })));
}

/** Throws unless the job has ended, which has pg-boss hand it out again. */
async function runToItsEnd(world: World, id: string, stopping: AbortSignal): Promise<void> {
  async function unfinished(): Promise<Row<'jobs'> | undefined> {
    const query = world.db.read.selectFrom('jobs').selectAll().where('id', '=', id);
    const job = await query.executeTakeFirst();
    return job && !isFinished(job) ? job : undefined;
  }
  const job = await unfinished();
  if (job && !stopping.aborted) await attemptJob(world, job, stopping);
  if (await unfinished()) throw new Error('The job was interrupted.');
}

/** Sets the schedule, and sends again any job that pg-boss dropped while no worker ran. */
async function catchUp({ db, log }: World, boss: PgBoss, stopping: AbortSignal): Promise<void> {
  for (let failures = 0; !stopping.aborted; failures += 1) {
    try {
      await boss.schedule(SWEEP_QUEUE, '0 * * * *', null, { missed: 'once' });
      return await db.write(WORKSPACE_SCOPE, async ({ sql, dispatch }) => {
        const jobs = await sql
          .selectFrom('jobs')
          .select(['id', 'org_id', 'kind'])
          .where('state', 'in', UNFINISHED)
          .where('kind', 'in', JobKind.options)
          .orderBy('id')
          .execute();
        jobs.forEach(dispatch);
      });
    } catch (error) {
      log.warn({ err: error }, 'Could not look for waiting jobs');
      await pause(systemClock, retryDelay(failures), stopping);
    }
  }
}
