import { destination, pino } from 'pino';
import { systemClock } from '../../src-shared/time/clock.ts';
import { createOutbound } from '../outbound/outbound.ts';
import { openSqlite } from '../storage/sqlite-store.ts';
import { readOutboundSettings } from '../workspace/settings.ts';
import type { World } from '../world.ts';

export type DatabaseLocation = { file: string } | { url: string };

/** The real world, with logs going to standard error. */
export async function openWorld(
  database: DatabaseLocation,
  thread: 'requests' | 'jobs',
): Promise<World> {
  const level = process.env.PICKET_LOG_LEVEL ?? 'warn';
  const log = pino({ level }, destination({ dest: 2, sync: true }));
  const db =
    'url' in database
      ? await (await import('../storage/postgres-store.ts')).openPostgres(database.url, log)
      : openSqlite(database.file, thread === 'jobs' ? 'here' : 'on-threads');
  const outbound = createOutbound({ settings: () => readOutboundSettings(db.read) });
  return { db, log, outbound, clock: systemClock };
}
