import { mkdir, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import { BroadcastChannel, locks } from 'node:worker_threads';
import { sql } from 'kysely';
import { z } from 'zod';
import { Change, coalesce } from '../../src-shared/changes/calls.ts';
import { backupFolder } from '../workspace/folder.ts';
import { connectHere } from './sqlite-connection.ts';
import { connectOnThread, sqlitePool } from './sqlite-pool.ts';
import { type ChangeListener, DEMAND_LASTS, type Store } from './store.ts';

/** A search takes up to three at once, and must leave one for everybody else. */
const READERS = 4;
/** What the request loop tells the job thread before each write. */
const WRITING = 'writing';
const CHECKPOINT_INTERVAL = 600;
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
  let demandedAt = -Infinity;
  otherThreads.onmessage = ({ data }) => {
    if (data === WRITING) demandedAt = performance.now();
    else tell(Changes.parse(data));
  };

  /** Left to SQLite, a job's log would be copied during a commit, with every edit waiting. */
  let checkpointedAt = performance.now();
  async function checkpointIfDue(): Promise<void> {
    if (performance.now() - checkpointedAt < CHECKPOINT_INTERVAL) return;
    // The log starts afresh only if all of it is copied, so a second pass takes the edits made meanwhile.
    for (let pass = 0; pass < 2; pass += 1) {
      // The commit stands even if this fails, and the next one reports the cause.
      await sql`pragma wal_checkpoint(passive)`.execute(writer).catch(() => {});
    }
    checkpointedAt = performance.now();
  }

  return {
    kind: 'sqlite',
    file,
    boss: null,
    read,
    async write(_scope, work) {
      const announced: Change[] = [];
      const announce = (change: Change): void => void announced.push(change);
      // Here the runner finds its jobs in their table.
      const dispatch = (): void => {};
      if (statementsRun === 'on-threads') otherThreads.postMessage(WRITING);
      const result = await locks.request(name, () =>
        writer.transaction().execute((db) => work({ sql: db, announce, dispatch })),
      );
      if (announced.length > 0) {
        const changes = coalesce(announced);
        otherThreads.postMessage(changes);
        tell(changes);
      }
      if (statementsRun === 'here') await checkpointIfDue();
      return result;
    },
    listen(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    demand() {
      // A thread does not hear its own messages.
      if (statementsRun === 'on-threads') return 'unknown';
      return performance.now() - demandedAt < DEMAND_LASTS ? 'busy' : 'idle';
    },
    translate: (statement) => statement,
    async backUp(version) {
      const backup = path.join(backupFolder(file), `schema-${version}.db`);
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
