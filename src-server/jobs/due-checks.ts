import { sql as raw, type SelectQueryBuilder } from 'kysely';
import { MINUTE } from '../../src-shared/time/clock.ts';
import { inTurns } from '../checks/turns.ts';
import { runCommand } from '../storage/command.ts';
import type { Row } from '../storage/rows.ts';
import type { Schema } from '../storage/schema.ts';
import type { World } from '../world.ts';

const AT_ONCE = 4;
/** If its checker dies, a row is due again after this. */
const CLAIM = 10 * MINUTE;

interface Checks<Table extends 'suspects' | 'takedowns'> {
  table: Table;
  /** The rows whose `check_at` has come, the most pressing first. */
  due: SelectQueryBuilder<Schema, Table, { id: string; org_id: string }>;
  check: (world: World, claimed: Row<Table>, stopping: AbortSignal) => Promise<void>;
}

/** Claims each row by moving its time on, so any number of processes may check at once. */
export async function runDueChecks<Table extends 'suspects' | 'takedowns'>(
  world: World,
  { table, due, check }: Checks<Table>,
  stopping: AbortSignal = new AbortController().signal,
): Promise<void> {
  await inTurns(AT_ONCE, await due.limit(10 * AT_ONCE).execute(), async ({ id, org_id: orgId }) => {
    if (stopping.aborted) return;
    const { rows } = await runCommand(world, { orgId, userId: null }, ({ sql, now }) =>
      raw<Row<Table>>`update ${raw.table(table)} set check_at = ${now + CLAIM}
        where id = ${id} and check_at <= ${now} returning *`.execute(sql),
    );
    for (const claimed of rows) await check(world, claimed, stopping);
  });
}
