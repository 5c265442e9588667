import { sql as raw } from 'kysely';
import { allows } from '../../src-shared/access/rights.ts';
import { read } from '../../src-shared/contract/permissions.ts';
import { DAY } from '../../src-shared/time/clock.ts';
import { accessOrNull } from '../access/access.ts';
import { principalOf } from '../access/principal.ts';
import type { Sql } from '../storage/store.ts';
import { digestOf } from './secrets.ts';
import { notSignedIn } from './sessions.ts';

/** Long enough for a weekend with a holiday on each side. */
const WATCH_LIFE = 7 * DAY;

/** How many P0 incidents that the user may read have arrived since they were last there. */
export async function countNewP0s(sql: Sql, now: number, watchToken: string): Promise<number> {
  const session = await sql
    .selectFrom('sessions')
    .selectAll()
    .where('watch_hash', '=', digestOf(watchToken))
    .where('last_active_at', '>', now - WATCH_LIFE)
    .executeTakeFirstOrThrow(notSignedIn);
  const { user_id, method, scope_org_id: scopeOrgId, last_active_at } = session;
  const user = await principalOf(sql, user_id);
  const providerRole = scopeOrgId ? null : user.providerRole;
  const principal = { ...user, method, scopeOrgId, providerRole };
  const groups = await sql
    .selectFrom('incidents')
    .select(['org_id', 'module', raw<number>`count(*)`.as('total')])
    // SQLite uses a partial index only for a literal.
    .where('priority', '=', raw.lit(0))
    .where('created_at', '>', last_active_at)
    .groupBy(['module', 'org_id'])
    .execute();
  let count = 0;
  for (const orgId of new Set(groups.map((group) => group.org_id))) {
    const { rights = {} } = (await accessOrNull(sql, now, principal, orgId)) ?? {};
    if (!allows(rights, read('incidents'))) continue;
    for (const { org_id, module, total } of groups) {
      if (org_id === orgId && allows(rights, read(module))) count += total;
    }
  }
  return count;
}
