import type { Visit } from '../../src-shared/overview/calls.ts';
import { toInstant } from '../../src-shared/time/clock.ts';
import type { Viewer } from '../http/handler.ts';
import type { UserCommand } from '../storage/command.ts';

const MOST_PAGES = 100;

export async function readVisits({ sql, orgId, userId }: Viewer): Promise<Visit[]> {
  const rows = await sql
    .selectFrom('page_visits')
    .selectAll()
    .where('org_id', '=', orgId)
    .where('user_id', '=', userId)
    .orderBy('last_visited_at', 'desc')
    .orderBy('page')
    .execute();
  return rows.map(({ page, visits, last_visited_at }) => ({
    page,
    visits,
    last_visited_at: toInstant(last_visited_at),
  }));
}

/** A count and a time for each page is all that is kept: there is no trail of a user's day. */
export async function countVisit(command: UserCommand, page: string): Promise<void> {
  const { sql, now, orgId, userId } = command;
  await sql
    .insertInto('page_visits')
    .values({ org_id: orgId, user_id: userId, page, visits: 1, last_visited_at: now })
    .onConflict((conflict) =>
      conflict
        .columns(['org_id', 'user_id', 'page'])
        .doUpdateSet((it) => ({ visits: it('page_visits.visits', '+', 1), last_visited_at: now })),
    )
    .execute();
  const oldest = (await readVisits(command))[MOST_PAGES];
  if (oldest) await forgetVisits(command, oldest.page);
}

export async function forgetVisits(
  { sql, orgId, userId }: UserCommand,
  page?: string,
): Promise<void> {
  const own = sql
    .deleteFrom('page_visits')
    .where('org_id', '=', orgId)
    .where('user_id', '=', userId);
  await (page ? own.where('page', '=', page) : own).execute();
}
