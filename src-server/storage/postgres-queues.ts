import { fromKysely, PgBoss, type Queue } from 'pg-boss';
import type { Logger } from 'pino';
import { messageOf } from '../../src-shared/contract/errors.ts';
import { refusal } from '../../src-shared/contract/problem.ts';
import { JobKind } from '../../src-shared/jobs/calls.ts';
import { type JobToDispatch, type Sql, SWEEP_QUEUE } from './store.ts';

/** A job whose worker has been silent this long goes to another. */
const HEARTBEAT_SECONDS = 20;
const SUPERVISE_SECONDS = 3;
const LONGEST_RUN_SECONDS = 14 * 24 * 60 * 60;

const LASTING = { heartbeatSeconds: HEARTBEAT_SECONDS, expireInSeconds: LONGEST_RUN_SECONDS };

/**
 * An organisation's jobs of one kind keep their order, and cannot crowd out another's. A job that
 * pg-boss gave up would block those behind it, so giving up is left to the attempt itself.
 */
const JOB_QUEUE = { ...LASTING, policy: 'key_strict_fifo', retryLimit: 1e9, retryDelay: 1 };

/** Starts pg-boss, with a queue for each kind of job and one for the hourly sweep. */
export async function openQueues(connectionString: string, log: Logger): Promise<PgBoss> {
  const boss = new PgBoss({
    connectionString,
    schema: 'picket_jobs',
    max: 2,
    superviseIntervalSeconds: SUPERVISE_SECONDS,
    monitorIntervalSeconds: SUPERVISE_SECONDS,
    registerInstance: false,
  });
  boss.on('error', (error) => log.warn(`Job queue: ${error.message}`));
  const wanted: Queue[] = [
    ...JobKind.options.map((name) => ({ name, ...JOB_QUEUE })),
    { name: SWEEP_QUEUE, policy: 'exclusive', ...LASTING },
  ];
  try {
    await boss.start();
    const existing = new Set((await boss.getQueues()).map(({ name }) => name));
    for (const { name, ...options } of wanted) {
      if (!existing.has(name)) await boss.createQueue(name, options);
    }
    return boss;
  } catch (error) {
    await boss.stop({ graceful: false });
    throw refusal('unreachable', `Cannot set up the job queue in PostgreSQL: ${messageOf(error)}`);
  }
}

/** The two share an id, so sending a job that pg-boss already has does nothing. */
export async function sendJob(boss: PgBoss, sql: Sql, job: JobToDispatch): Promise<void> {
  await boss.send(job.kind, null, { id: job.id, singletonKey: job.org_id, db: fromKysely(sql) });
}
