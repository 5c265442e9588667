import { principalOf } from '../access/principal.ts';
import { findWayIn } from '../access/ways-in.ts';
import { recordActivity } from '../activity/activity.ts';
import { readUserNames } from '../members/queries.ts';
import { findPlaced } from '../organisations/terms.ts';
import { type Command, moveTo } from '../storage/command.ts';
import { inGroupsOf } from '../storage/rows.ts';

/** Left with someone who has gone, they would be in nobody's queue and not among the unassigned. */
export async function unassignOutOfReach(command: Command, userId: string): Promise<void> {
  const { sql, now } = command;
  const principal = await principalOf(sql, userId);
  const places = await sql
    .selectFrom('incidents')
    .select('org_id')
    .distinct()
    .where('assignee_id', '=', userId)
    .where('closed_at', 'is', null)
    .execute();
  for (const { org_id } of places) {
    const placed = await findPlaced(sql, org_id);
    const way = placed && (await findWayIn(sql, now, principal, placed));
    if (way && way.via !== 'partner') continue;
    const there = org_id === command.orgId ? command : { ...moveTo(command, org_id), userId: null };
    await unassignOpenIncidents(there, userId);
  }
}

async function unassignOpenIncidents(command: Command, userId: string): Promise<void> {
  const { sql, orgId, now } = command;
  const incidents = await sql
    .updateTable('incidents')
    .set((it) => ({
      assignee_id: null,
      revision: it('revision', '+', 1),
      assignee_revision: it('revision', '+', 1),
      updated_at: now,
    }))
    .where('org_id', '=', orgId)
    .where('assignee_id', '=', userId)
    .where('closed_at', 'is', null)
    .returning('id')
    .execute();
  if (incidents.length === 0) return;
  const old = (await readUserNames(sql, [userId]))(userId) ?? '';
  const details = { field: 'assignee', old, new: 'Unassigned' };
  for (const group of inGroupsOf(1000, incidents)) {
    await recordActivity(
      command,
      ...group.map(
        ({ id }) => ({ subject: ['incident', id], action: 'changed', details }) as const,
      ),
    );
  }
  command.announce('incidents', null);
}
