import { sql } from 'kysely';
import type { Sql } from './store.ts';

const LOOK_INTERVAL = 500;
/** Below this many pages, every plan is quick. */
const SMALL = 200;

/**
 * PostgreSQL samples a table at most once a minute, and an import can multiply it in that time. Until
 * then it would scan the whole table for each batch's keys, and sort it for each page of a list.
 */
export function statisticsKeeper(db: Sql): () => Promise<void> {
  let lookedAt = -Infinity;
  return async () => {
    if (performance.now() - lookedAt < LOOK_INTERVAL) return;
    lookedAt = performance.now();
    const { rows } = await sql<{ relname: string }>`
      select relname from pg_class where oid in ('events'::regclass, 'incidents'::regclass)
      and pg_relation_size(oid) / current_setting('block_size')::int > 4 * relpages + ${SMALL}`.execute(
      db,
    );
    for (const { relname } of rows) await sql`analyze (skip_locked) ${sql.id(relname)}`.execute(db);
  };
}
