import { sql as raw } from 'kysely';
import type { Command } from '../storage/command.ts';
import { inGroupsOf } from '../storage/rows.ts';
import type { Revised } from './saving.ts';

const CLOSED_WITH_IT = raw<boolean>`(coalesce(closed_at, 0), coalesce(close_reason, '')) = (
  select coalesce(incidents.closed_at, 0), coalesce(incidents.close_reason, '')
  from incidents where incidents.id = events.incident_id)`;

/**
 * An incident's unclosed events close with it, and those that did so reopen with it. It goes by
 * the stored incidents, so it comes before they are saved.
 */
export async function followWithEvents(command: Command, revised: Revised[]): Promise<void> {
  const moved = revised
    .filter(({ before, after }) => (before.closed_at ?? after.closed_at) !== null)
    .filter(({ before, after }) => after.status_revision > before.status_revision)
    .map(({ after }) => after);
  const alike = Map.groupBy(moved, (it) => [it.status, it.close_reason, it.closed_at].join());
  for (const group of [...alike.values()].flatMap((all) => [...inGroupsOf(500, all)])) {
    const [first] = group;
    await command.sql
      .updateTable('events')
      .set((event) => ({
        status: first?.status,
        close_reason: first?.close_reason,
        closed_at: first?.closed_at,
        updated_at: command.now,
        revision: event('revision', '+', 1),
        status_revision: event('revision', '+', 1),
      }))
      .where(
        'incident_id',
        'in',
        group.map(({ id }) => id),
      )
      .where(CLOSED_WITH_IT)
      .execute();
    command.announce('events', null);
  }
}
