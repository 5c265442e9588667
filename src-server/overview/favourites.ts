import { WHOLE_SERVER } from '../../src-shared/changes/calls.ts';
import { refusal } from '../../src-shared/contract/problem.ts';
import { MOST_FAVOURITES } from '../../src-shared/overview/calls.ts';
import type { UserContext } from '../http/handler.ts';
import { runCommand } from '../storage/command.ts';
import type { Sql } from '../storage/store.ts';

export async function readFavourites(sql: Sql, userId: string): Promise<string[]> {
  const rows = await sql
    .selectFrom('favourites')
    .select('page')
    .where('user_id', '=', userId)
    .orderBy('created_at')
    .orderBy('page')
    .execute();
  return rows.map(({ page }) => page);
}

export function setFavourite(
  { world, actor }: UserContext,
  page: string,
  isFavourite: boolean,
): Promise<void> {
  if (actor.principal.scopeRights)
    throw refusal('forbidden', 'A scoped token cannot change Favorites.');
  const user_id = actor.user.id;
  return runCommand(
    world,
    { orgId: WHOLE_SERVER, userId: user_id },
    async ({ sql, now, announce }) => {
      const pages = await readFavourites(sql, user_id);
      if (pages.includes(page) === isFavourite) return;
      if (!isFavourite) {
        await sql
          .deleteFrom('favourites')
          .where('user_id', '=', user_id)
          .where('page', '=', page)
          .execute();
      } else if (pages.length < MOST_FAVOURITES) {
        await sql.insertInto('favourites').values({ user_id, page, created_at: now }).execute();
      } else {
        throw refusal('too_large', `Favorites holds at most ${MOST_FAVOURITES} pages.`);
      }
      announce('access', user_id);
    },
  );
}
