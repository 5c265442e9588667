import { allows } from '../../src-shared/access/rights.ts';
import { LIMITS } from '../../src-shared/contract/limits.ts';
import { read, write } from '../../src-shared/contract/permissions.ts';
import { invalidField, notFound, refusal } from '../../src-shared/contract/problem.ts';
import type { NewHandover } from '../../src-shared/handovers/calls.ts';
import { accessOrNull, canAll } from '../access/access.ts';
import { viewersBelow } from '../access/customers.ts';
import { recordActivity } from '../activity/activity.ts';
import { changeEvents } from '../events/change.ts';
import { visibleEvents } from '../events/filter.ts';
import { findEvents } from '../events/queries.ts';
import type { OrgContext } from '../http/handler.ts';
import { type Changed, changeIncidents } from '../incidents/change.ts';
import { visibleIncidents } from '../incidents/filter.ts';
import { findIncidents } from '../incidents/queries.ts';
import { readUserNames } from '../members/queries.ts';
import { notify } from '../notifications/notify.ts';
import { runCommand, type UserCommand } from '../storage/command.ts';
import { inGroupsOf, newId } from '../storage/rows.ts';

export async function recordHandover(
  command: UserCommand,
  { to, note }: NewHandover,
): Promise<string> {
  const { sql, orgId, userId, now } = command;
  if (to === userId) throw invalidField('to', 'Choose someone other than yourself.');
  if (!(await canAll(command, to, [write('incidents')]))) {
    throw invalidField('to', 'The next analyst must be a member who can change incidents.');
  }
  const id = newId();
  const people = { from_user_id: userId, to_user_id: to };
  await sql
    .insertInto('handovers')
    .values({
      id,
      org_id: orgId,
      ...people,
      note,
      events_reassigned: 0,
      events_kept: 0,
      created_at: now,
    })
    .execute();
  const subject = `To ${(await readUserNames(sql, [to]))(to)}`;
  await recordActivity(command, {
    subject: ['hand-over', id],
    action: 'created',
    details: { subject },
  });
  await notify(command, [{ userId: to, kind: 'hand-over' }]);
  command.announce('incidents', null);
  return id;
}

const whyKept = ({ refusal: refused }: Changed): string | null =>
  refused?.problem.fields.assignee
    ? 'The next analyst may not work on this customer or module.'
    : (refused?.message ?? null);

/** Gives the next analyst the user's open work in one organisation, and notes what stays. */
export async function reassignOpenWork(
  command: UserCommand,
  id: string,
  to: string,
): Promise<void> {
  const { sql, userId, orgId: org_id } = command;
  const incidents = await visibleIncidents(command, 'by-key')
    .select('id')
    .where('assignee_id', '=', userId)
    .where((it) =>
      it.and({ archived: 0 }).and('closed_at', 'is', null).and('merged_into', 'is', null),
    )
    .execute();
  for (const group of inGroupsOf(
    LIMITS.pageRows,
    incidents.map((it) => it.id),
  )) {
    const rows = await findIncidents(command, group);
    const results = await changeIncidents(
      command,
      rows,
      { assignee: to },
      { reason: 'It was handed over' },
    );
    await sql
      .insertInto('handover_incidents')
      .values(
        results.map((it) => ({
          handover_id: id,
          incident_id: it.before.id,
          org_id,
          kept_because: whyKept(it),
        })),
      )
      .onConflict((on) =>
        on
          .columns(['handover_id', 'incident_id'])
          .doUpdateSet((it) => ({ kept_because: it.ref('excluded.kept_because') })),
      )
      .execute();
  }

  if (!allows(command.rights, read('events'))) return;
  const events = await visibleEvents(command, 'by-key')
    .select('id')
    .where('assignee_id', '=', userId)
    .where('closed_at', 'is', null)
    .execute();
  for (const group of inGroupsOf(
    LIMITS.pageRows,
    events.map((it) => it.id),
  )) {
    const results = allows(command.rights, write('events'))
      ? await changeEvents(command, await findEvents(command, group), { assignee: to })
      : [];
    const moved = results.filter(({ outcome }) => outcome === 'changed').length;
    await sql
      .updateTable('handovers')
      .set((it) => ({
        events_reassigned: it('events_reassigned', '+', moved),
        events_kept: it('events_kept', '+', group.length - moved),
      }))
      .where('id', '=', id)
      .execute();
  }
}

/** Each organisation's commands take turns, so each gets a transaction, with the rights it then has. */
export async function reassignBelow(context: OrgContext, id: string, to: string): Promise<void> {
  const { sql, userId, world, actor } = context;
  const open = (table: 'incidents' | 'events'): Promise<{ org_id: string }[]> =>
    sql
      .selectFrom(table)
      .select('org_id')
      .distinct()
      .where('assignee_id', '=', userId)
      .where('closed_at', 'is', null)
      .execute();
  const places = new Set(
    [...(await open('incidents')), ...(await open('events'))].map((it) => it.org_id),
  );
  places.delete(context.orgId);
  if (places.size === 0) return;
  for (const { orgId } of await viewersBelow(context, read('incidents'))) {
    if (!places.has(orgId)) continue;
    await runCommand(world, { orgId, userId, scope: actor.principal }, async (command) => {
      const access = await accessOrNull(command.sql, command.now, actor.principal, orgId);
      if (!access) return;
      // Without the right to change incidents here, each is reported as kept.
      const rights = allows(access.rights, write('incidents'))
        ? access.rights
        : forReading(access.rights);
      await reassignOpenWork({ ...command, rights }, id, to);
      command.announce('incidents', null, context.orgId);
    });
  }
}

const forReading = (rights: UserCommand['rights']): UserCommand['rights'] =>
  Object.fromEntries(
    Object.entries(rights).map(([key, right]) => [key, right === 'write' ? 'read' : right]),
  );

export async function acceptHandover(command: UserCommand, id: string): Promise<void> {
  const { sql, orgId, userId, now } = command;
  const handover = await sql
    .selectFrom('handovers')
    .selectAll()
    .where((it) => it.and({ id, org_id: orgId }))
    .executeTakeFirstOrThrow(() => notFound('Hand-over'));
  if (handover.to_user_id !== userId) {
    throw refusal('forbidden', 'Only the analyst that it was made to can accept a hand-over.');
  }
  if (handover.accepted_at !== null) return;
  await sql.updateTable('handovers').set({ accepted_at: now }).where('id', '=', id).execute();
  await recordActivity(command, { subject: ['hand-over', id], action: 'accepted' });
  command.announce('incidents', null);
}
