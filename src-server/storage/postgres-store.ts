import { CompiledQuery, type DatabaseConnection, Kysely, sql } from 'kysely';
import pg from 'pg';
import type { Logger } from 'pino';
import { Change, coalesce } from '../../src-shared/changes/calls.ts';
import { messageOf } from '../../src-shared/contract/errors.ts';
import { refusal } from '../../src-shared/contract/problem.ts';
import { pause, retryDelay, systemClock } from '../../src-shared/time/clock.ts';
import { TeamDialect } from './postgres-dialect.ts';
import { openQueues, sendJob } from './postgres-queues.ts';
import { statisticsKeeper } from './postgres-statistics.ts';
import {
  type ChangeListener,
  DEMAND_LASTS,
  type JobToDispatch,
  type Sql,
  type Store,
  type Thread,
} from './store.ts';

const CHANNEL = 'picket_changes';
const JOB_CHANNEL = 'picket_jobs';
/** Names a scope in which a person has written, for the jobs of every process to hear. */
const DEMAND_CHANNEL = 'picket_demand';

const TUNING = [
  // Compiling a statement takes longer than any of ours runs.
  'set jit = off',
  // A list's matches are narrow rows: they fit in memory, and are cheap for a worker to hand over.
  "set work_mem = '32MB'",
  'set parallel_tuple_cost = 0.005',
].join('; ');

// Times and counts are bigints, and all of them fit a JavaScript number.
pg.types.setTypeParser(pg.types.builtins.INT8, Number);

export async function openPostgres(url: string, log: Logger, thread: Thread): Promise<Store> {
  const config = { connectionString: url, connectionTimeoutMillis: 10_000, keepAlive: true };
  const onError = (error: Error): void => log.warn(`Database connection lost: ${error.message}`);

  function connect(setUp: string): Sql {
    const pool = new pg.Pool({ ...config, max: 8 });
    pool.on('error', () => {}).on('connect', (client) => client.on('error', onError));
    const onCreateConnection = async (connection: DatabaseConnection): Promise<void> => {
      await connection.executeQuery(CompiledQuery.raw(`${TUNING}; ${setUp}`));
    };
    return new Kysely({ dialect: new TeamDialect({ pool, onCreateConnection }) });
  }

  const listeners = new Set<ChangeListener>();
  const closing = new AbortController();
  let subscriber: pg.Client | undefined;
  const demandedAt = new Map<string, number>();
  const quietFor = (scope: string): number =>
    performance.now() - (demandedAt.get(scope) ?? -Infinity);

  async function subscribe(): Promise<void> {
    const client = new pg.Client(config).on('error', onError);
    await client.connect();
    client.on('notification', ({ channel, payload }) => {
      if (channel === JOB_CHANNEL) return listeners.forEach((it) => it.onDispatch?.(payload ?? ''));
      if (channel === DEMAND_CHANNEL) return void demandedAt.set(payload ?? '', performance.now());
      const change = Change.safeParse(JSON.parse(payload ?? 'null')).data;
      if (change) listeners.forEach((listener) => listener.onChanges([change]));
    });
    await client.query(`listen ${CHANNEL}; listen ${JOB_CHANNEL}; listen ${DEMAND_CHANNEL}`);
    subscriber = client.once('end', () => void resubscribe());
    if (closing.signal.aborted) await client.end();
  }

  async function resubscribe(): Promise<void> {
    for (let failures = 0; !closing.signal.aborted; failures += 1) {
      try {
        await subscribe();
        return listeners.forEach((listener) => listener.onGap?.());
      } catch {
        await pause(systemClock, retryDelay(failures), closing.signal);
      }
    }
  }

  await subscribe().catch((error: unknown) => {
    throw refusal('unreachable', `Cannot connect to PostgreSQL: ${messageOf(error)}`);
  });
  const boss = await openQueues(url, log).catch(async (error: unknown) => {
    closing.abort();
    await subscriber?.end();
    throw error;
  });
  const writer = connect('set synchronous_commit = on');
  const read = connect('set default_transaction_read_only = on');

  const commit: Store['write'] = (scope, work) =>
    writer.transaction().execute(async (db) => {
      await sql`select pg_advisory_xact_lock(hashtextextended(${scope}, 0))`.execute(db);
      const announced: Change[] = [];
      const jobs: JobToDispatch[] = [];
      const result = await work({
        sql: db,
        announce: (change) => announced.push(change),
        dispatch: (job) => jobs.push(job),
      });
      for (const job of jobs) {
        await sendJob(boss, db, job);
        await sql`select pg_notify(${JOB_CHANNEL}, ${job.kind})`.execute(db);
      }
      if (thread === 'requests' && quietFor(scope) > DEMAND_LASTS / 2)
        await sql`select pg_notify(${DEMAND_CHANNEL}, ${scope})`.execute(db);
      const payloads = coalesce(announced).map((change) => JSON.stringify(change));
      if (payloads.length > 0) {
        await sql`select pg_notify(${CHANNEL}, p) from unnest(${payloads}::text[]) p`.execute(db);
      }
      return result;
    });

  const keepStatistics = statisticsKeeper(writer);
  const write: Store['write'] = async (scope, work) => {
    const result = await commit(scope, work);
    // The commit stands even if this fails.
    if (thread === 'jobs')
      await keepStatistics().catch((error) => log.warn(`No statistics: ${messageOf(error)}`));
    return result;
  };

  return {
    kind: 'postgres',
    file: null,
    boss,
    read,
    write,
    listen(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    demand(scope) {
      // Here a job's own writes would count as people's.
      if (thread === 'requests') return 'unknown';
      return quietFor(scope) < DEMAND_LASTS ? 'busy' : 'idle';
    },
    translate: (statement) =>
      statement.replace(/\btext\b/g, 'text collate "C"').replace(/\bblob\b/g, 'bytea'),
    backUp: (version) =>
      write('migrations', (tx) => copyTables(tx.sql, `picket_schema_${version}`)),
    async close() {
      closing.abort();
      await Promise.all([boss.stop(), subscriber?.end(), read.destroy(), writer.destroy()]);
    },
  };
}

/** A copy inside the database needs no `pg_dump` of the right version, and no disk on this side. */
async function copyTables(db: Sql, schema: string): Promise<string> {
  const { rows } = await sql<{ tablename: string }>`
    select tablename from pg_tables where schemaname = current_schema()`.execute(db);
  const tables = sql.join(rows.map((row) => sql.id(row.tablename)));
  await sql`lock table ${tables} in share mode`.execute(db);
  await sql`drop schema if exists ${sql.id(schema)} cascade`.execute(db);
  await sql`create schema ${sql.id(schema)}`.execute(db);
  for (const { tablename } of rows) {
    await sql`create table ${sql.id(schema, tablename)} as table ${sql.id(tablename)}`.execute(db);
  }
  return `the schema ${schema}`;
}
