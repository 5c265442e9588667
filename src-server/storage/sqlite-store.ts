import { mkdir, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import { BroadcastChannel, locks } from 'node:worker_threads';
import { sql } from 'kysely';
import { z } from 'zod';
import { Change, coalesce } from '../../src-shared/changes/calls.ts';
import { connectHere } from './sqlite-connection.ts';
import { connectOnThread, sqlitePool } from './sqlite-pool.ts';
import type { ChangeListener, Store } from './store.ts';

/** A search takes up to three at once, and must leave one for everybody else. */
const READERS = 4;
const Changes = z.array(Change);

/**
 * The request loop sends its statements to threads. The job thread, which is already off that
 * loop, runs them itself and saves the copying. They take turns to write through a fair lock,
 * because SQLite's own wait is a poll that a busy import would always win.
 */
export function openSqlite(file: string, statementsRun: 'on-threads' | 'here'): Store {
  const connect = statementsRun === 'here' ? connectHere : connectOnThread;
  const writer = sqlitePool(1, () => connect({ file, readonly: false }));
  const read = sqlitePool(READERS, () => connect({ file, readonly: true }));
  const name = `picket:${file}`;

  const listeners = new Set<ChangeListener>();
  const tell = (changes: Change[]): void => listeners.forEach((each) => each.onChanges(changes));
  const otherThreads = new BroadcastChannel(name);
  otherThreads.onmessage = ({ data }) => tell(Changes.parse(data));

  return {
    kind: 'sqlite',
    boss: null,
    read,
    async write(_scope, work) {
      const announced: Change[] = [];
      const announce = (change: Change): void => void announced.push(change);
      // Here the runner finds its jobs in their table.
      const dispatch = (): void => {};
      const result = await locks.request(name, () =>
        writer.transaction().execute((db) => work({ sql: db, announce, dispatch })),
      );
      if (announced.length > 0) {
        const changes = coalesce(announced);
        otherThreads.postMessage(changes);
        tell(changes);
      }
      return result;
    },
    listen(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    translate: (statement) => statement,
    async backUp(version) {
      const backup = path.join(path.dirname(file), 'picket.backups', `schema-${version}.db`);
      const partial = `${backup}.part`;
      await mkdir(path.dirname(backup), { recursive: true, mode: 0o700 });
      await rm(partial, { force: true });
      try {
        await sql`vacuum into ${partial}`.execute(writer);
        await rename(partial, backup);
      } finally {
        await rm(partial, { force: true });
      }
      return backup;
    },
    async close() {
      await read.destroy();
      await locks.request(name, () => writer.destroy());
      otherThreads.close();
    },
  };
}
