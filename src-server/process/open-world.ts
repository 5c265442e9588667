import type { Logger } from 'pino';
import { systemClock } from '../../src-shared/time/clock.ts';
import { loadKeyring } from '../operations/keys/key-file.ts';
import { createMailer } from '../operations/mail/mailer.ts';
import { createOutbound } from '../outbound/outbound.ts';
import { migrate } from '../storage/migrate.ts';
import { openSqlite } from '../storage/sqlite-store.ts';
import type { DatabaseLocation, Store, Thread } from '../storage/store.ts';
import { ensureWorkspace, outboundSettingsOf, readWorkspace } from '../workspace/settings.ts';
import type { World } from '../world.ts';
import { openLog } from './log.ts';

export type { DatabaseLocation };

export async function openStore(
  database: DatabaseLocation,
  thread: Thread,
  log: Logger,
): Promise<Store> {
  return 'url' in database
    ? (await import('../storage/postgres-store.ts')).openPostgres(database.url, log, thread)
    : openSqlite(database.file, thread === 'jobs' ? 'here' : 'on-threads');
}

/** The real world, on a database that has been brought up to date, with logs on standard error. */
export async function openWorld(
  database: DatabaseLocation,
  thread: Thread,
  onUpgrade?: () => void,
): Promise<World> {
  const log = openLog(thread);
  const db = await openStore(database, thread, log);
  try {
    const backup = await migrate(db, { onUpgrade });
    if (backup) log.warn(`The database was upgraded. Its earlier state is in ${backup}`);
    await ensureWorkspace({ db, clock: systemClock });
    const keyring = await loadKeyring(db, database, log);
    const outbound = createOutbound({
      settings: async () => outboundSettingsOf(await readWorkspace(db.read), keyring),
    });
    const mailer = createMailer(db.read, keyring, outbound);
    return { db, log, keyring, outbound, mailer, clock: systemClock };
  } catch (error) {
    await db.close();
    throw error;
  }
}
