import { once } from 'node:events';
import {
  CompiledQuery,
  type DatabaseConnection,
  type Driver,
  Kysely,
  type QueryResult,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
} from 'kysely';
import { startThread } from '../process/threads.ts';
import type { SqliteConnection, SqliteTarget } from './sqlite-connection.ts';
import type { ThreadReply, ThreadRequest } from './sqlite-thread.ts';
import type { Sql } from './store.ts';

/** A connection on a thread of its own, so that no statement holds up the request loop. */
export function connectOnThread(target: SqliteTarget): SqliteConnection {
  const thread = startThread(import.meta.url, './sqlite-thread', target, 3);
  const waiting: ((reply: ThreadReply) => void)[] = [];
  thread.on('message', (reply: ThreadReply) => waiting.shift()?.(reply));
  const send = (request: ThreadRequest): void => thread.postMessage(request);
  return {
    async run(sql, parameters) {
      send({ sql, parameters });
      const reply = await new Promise<ThreadReply>((resolve) => waiting.push(resolve));
      if ('error' in reply) throw Object.assign(new Error(reply.error.message), reply.error);
      return reply.result;
    },
    async close() {
      send('close');
      await once(thread, 'exit');
    },
  };
}

async function run(connection: DatabaseConnection, sql: string): Promise<void> {
  await connection.executeQuery(CompiledQuery.raw(sql));
}

/** Most statements are over in less, and a thread takes several times as long to start. */
const WORTH_ANOTHER = 15;

/** Kysely over up to `size` connections. One more is opened whenever statements are kept waiting. */
export function sqlitePool(size: number, connect: () => SqliteConnection): Sql {
  const opened: SqliteConnection[] = [];
  const idle: DatabaseConnection[] = [];
  const queue: ((connection: DatabaseConnection) => void)[] = [];
  let growing: NodeJS.Timeout | undefined;
  let onIdle = (): void => {};

  function open(): DatabaseConnection {
    const connection = connect();
    opened.push(connection);
    return forKysely(connection);
  }

  function release(connection: DatabaseConnection): void {
    clearTimeout(growing);
    growing = undefined;
    const next = queue.shift();
    if (next) next(connection);
    else idle.push(connection);
    onIdle();
    growIfStuck();
  }

  function growIfStuck(): void {
    if (queue.length === 0 || opened.length === size) return;
    // An answer that came while this thread was busy is read before the immediate.
    growing ??= setTimeout(() => setImmediate(grow, growing), WORTH_ANOTHER);
  }

  function grow(timer?: NodeJS.Timeout): void {
    if (timer === growing) release(open());
  }

  const driver: Driver = {
    init: () => Promise.resolve(),
    async acquireConnection() {
      const free = idle.pop();
      if (free) return free;
      if (opened.length === 0) return open();
      return new Promise((resolve) => {
        queue.push(resolve);
        growIfStuck();
      });
    },
    releaseConnection: async (connection) => release(connection),
    // A plain `begin` fails at once when a read turns into a write.
    beginTransaction: (connection) => run(connection, 'begin immediate'),
    commitTransaction: (connection) => run(connection, 'commit'),
    rollbackTransaction: (connection) => run(connection, 'rollback'),
    async destroy() {
      // Each is waited for, so that no statement is left with a connection that has closed.
      while (idle.length < opened.length) await new Promise<void>((resolve) => (onIdle = resolve));
      for (const connection of opened) await connection.close();
    },
  };
  return new Kysely({
    dialect: {
      createDriver: () => driver,
      createAdapter: () => new PooledAdapter(),
      createQueryCompiler: () => new SqliteQueryCompiler(),
      createIntrospector: (db) => new SqliteIntrospector(db),
    },
  });
}

class PooledAdapter extends SqliteAdapter {
  override get supportsMultipleConnections(): boolean {
    return true;
  }
}

function forKysely(connection: SqliteConnection): DatabaseConnection {
  return {
    async executeQuery<Row>({ sql, parameters }: CompiledQuery): Promise<QueryResult<Row>> {
      const { rows, changes } = await connection.run(sql, parameters);
      // Kysely derives the row type from the query, and every driver takes its word for it.
      // oxlint-disable-next-line typescript/no-unsafe-type-assertion
      return { rows: rows as Row[], numAffectedRows: BigInt(changes) };
    },
    streamQuery() {
      throw new Error('Read in pages: an open cursor would keep the write-ahead log growing.');
    },
  };
}
