/** The only way to read comments, and the entries of the activity log that tell of them. */
import type { SelectQueryBuilder } from 'kysely';
import type { OrgContext } from '../http/handler.ts';
import type { Schema } from '../storage/schema.ts';
import type { Sql } from '../storage/store.ts';
import { type Staff, standingOf } from './staff.ts';

/** Whatever leaves the screen, such as a report, an export or mail, is for the `customer`. */
export type Audience = Staff | 'customer' | 'partner';

export async function audienceOf(
  context: Pick<OrgContext, 'sql' | 'orgId' | 'userId' | 'access' | 'actor'>,
): Promise<Audience> {
  if (context.access.via === 'partner') return 'partner';
  return (await standingOf(context, context.actor.principal)).staff ?? 'customer';
}

export function readableComments(
  sql: Sql,
  audience: Audience,
): SelectQueryBuilder<Schema, 'comments', object> {
  const all = sql.selectFrom('comments');
  if (audience === 'provider') return all;
  return all.where((it) => {
    if (audience === 'partner') return it.lit(false);
    const shared = it('internal', '=', 0);
    return audience === 'customer'
      ? shared
      : shared.or('comments.mssp_org_id', '=', audience.msspId);
  });
}

export function readableActivity(
  sql: Sql,
  audience: Audience,
): SelectQueryBuilder<Schema, 'activities', object> {
  const all = sql.selectFrom('activities');
  if (audience === 'provider') return all;
  // A partner sees what Picket did, and not what the members said or did.
  if (audience === 'partner') return all.where('user_id', 'is', null);
  return all.where((it) =>
    it('comment_id', 'is', null).or(
      it.exists(
        readableComments(sql, audience)
          .select('comments.id')
          .where('comments.id', '=', it.ref('activities.comment_id')),
      ),
    ),
  );
}
