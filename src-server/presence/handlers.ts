import { DONE } from '../../src-shared/contract/call.ts';
import { type presenceCalls, VIEW_LIFE } from '../../src-shared/presence/calls.ts';
import type { Handlers } from '../http/handler.ts';
import { findIncident } from '../incidents/queries.ts';
import { readPeople } from '../members/queries.ts';
import type { Sql } from '../storage/store.ts';

/** Views are rows, so that every server of a team sees them. Partners neither see nor are seen. */
export const presenceHandlers: Handlers<typeof presenceCalls> = {
  async listIncidentViewers(context, { params }) {
    const { sql, now, userId, access } = context;
    await findIncident(context, params.id);
    if (access.via === 'partner') return { items: [] };
    const views = await sql
      .selectFrom('incident_viewers')
      .select('user_id')
      .where('incident_id', '=', params.id)
      .where('user_id', '!=', userId)
      .where('expires_at', '>', now)
      .execute();
    const people = await readPeople(
      sql,
      views.map((view) => view.user_id),
    );
    const items = [...people].flatMap(([id, person]) => (id ? { id, ...person } : []));
    return { items: items.toSorted((one, other) => one.name.localeCompare(other.name)) };
  },

  viewIncident: (context, { params: { id, view_id } }) =>
    context.command(async (command) => {
      await findIncident(command, id);
      if (context.access.via === 'partner') return DONE;
      const expires_at = command.now + VIEW_LIFE;
      await command.sql
        .insertInto('incident_viewers')
        .values({ incident_id: id, user_id: command.userId, view_id, expires_at })
        .onConflict((clash) =>
          clash.columns(['incident_id', 'user_id', 'view_id']).doUpdateSet({ expires_at }),
        )
        .execute();
      command.announce('viewers', id);
      return DONE;
    }),

  leaveIncident: (context, { params: { id, view_id } }) =>
    context.command(async (command) => {
      await findIncident(command, id);
      await command.sql
        .deleteFrom('incident_viewers')
        .where((it) => it.and({ incident_id: id, user_id: command.userId, view_id }))
        .execute();
      command.announce('viewers', id);
      return DONE;
    }),
};

export async function sweepViewers(sql: Sql, now: number): Promise<void> {
  await sql.deleteFrom('incident_viewers').where('expires_at', '<', now).execute();
}
