import { DAY } from '../../src-shared/time/clock.ts';
import { WORKSPACE_SCOPE } from '../workspace/settings.ts';
import type { World } from '../world.ts';

/** Longer than any inactivity setting, and than any client would keep retrying a write. */
const KEPT_FOR = 30 * DAY;

/** Deletes what nobody can use any more. */
export function sweep({ db, clock }: World): Promise<void> {
  return db.write(WORKSPACE_SCOPE, async ({ sql }) => {
    const now = clock.now();
    await sql
      .deleteFrom('tokens')
      .where('expires_at', '<', now - DAY)
      .execute();
    await sql
      .deleteFrom('idempotency_keys')
      .where('created_at', '<', now - KEPT_FOR)
      .execute();
    await sql
      .deleteFrom('sessions')
      .where('kind', '=', 'interactive')
      .where('last_active_at', '<', now - KEPT_FOR)
      .execute();
    await sql
      .deleteFrom('files')
      .where('sha256', 'is', null)
      .where('created_at', '<', now - DAY)
      .where('id', 'not in', sql.selectFrom('imports').select('file_id'))
      .execute();
  });
}
