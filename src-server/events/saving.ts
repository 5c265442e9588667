import type { Command } from '../storage/command.ts';
import { type Row, updateRows } from '../storage/rows.ts';

/** The rows must have been read in this transaction. */
export async function saveEvents(
  { sql, announce }: Command,
  revised: Record<'before' | 'after', Row<'events'>>[],
): Promise<void> {
  for (const { after } of await updateRows(sql, 'events', revised)) announce('events', after.id);
}
