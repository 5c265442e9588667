import {
  ACCESS_TOKEN_MINUTES,
  DEFAULT_SESSION_FLAGS,
  EXTENDED_MINUTES,
  HEARTBEAT_INTERVAL,
  type SessionMetadata,
  type SessionPolicy,
} from '../../src-shared/session/schemas.ts';
import { MINUTE, SECOND } from '../../src-shared/time/clock.ts';
import { recordActivity } from '../activity/activity.ts';
import type { UserCommand } from '../storage/command.ts';
import { flag, type Row } from '../storage/rows.ts';
import type { Sql } from '../storage/store.ts';
import { environmentOf, readWorkspace } from '../workspace/settings.ts';
import type { World } from '../world.ts';

export type TokenLife = Pick<Row<'tokens'>, 'issued_at' | 'expires_at'>;

export async function readSessionPolicy(sql: Sql): Promise<SessionPolicy> {
  const row = await sql
    .selectFrom('workspace')
    .leftJoin('session_settings', 'session_settings.workspace_id', 'workspace.id')
    .select(['inactivity_interval', 'inactivity_modal_timeout'])
    .select(['session_management', 'system_activity', 'refresh_threshold'])
    .executeTakeFirstOrThrow();
  const { refresh_threshold } = row;
  if (refresh_threshold === null) return { ...row, ...DEFAULT_SESSION_FLAGS };
  return {
    ...row,
    refresh_threshold,
    session_management: row.session_management === 1,
    system_activity: row.system_activity === 1,
  };
}

export async function changeSessionPolicy(
  command: UserCommand,
  change: Partial<SessionPolicy>,
): Promise<SessionPolicy> {
  const { sql } = command;
  const before = await readSessionPolicy(sql);
  const after = { ...before, ...change };
  const { inactivity_interval, inactivity_modal_timeout } = after;
  const { id } = await readWorkspace(sql);
  await closeIdleSessions(command, before);
  await sql
    .updateTable('workspace')
    .set({ inactivity_interval, inactivity_modal_timeout })
    .execute();
  await sql.deleteFrom('session_settings').execute();
  await sql
    .insertInto('session_settings')
    .values({
      workspace_id: id,
      session_management: flag(after.session_management),
      system_activity: flag(after.system_activity),
      refresh_threshold: after.refresh_threshold,
    })
    .execute();
  for (const [field, value] of Object.entries(after)) {
    const details = { field, old: String(Reflect.get(before, field)), new: String(value) };
    if (details.old === details.new) continue;
    await recordActivity(command, { subject: ['server', id], action: 'changed', details });
  }
  return after;
}

/** Longer times must not bring back a session that the shorter ones had ended. */
async function closeIdleSessions({ sql, now }: UserCommand, policy: SessionPolicy): Promise<void> {
  await sql
    .updateTable('sessions')
    .set({ timed_out_at: now })
    .where('kind', '=', 'interactive')
    .where('timed_out_at', 'is', null)
    .where('last_active_at', '<', idleBefore(policy, now))
    .execute();
}

/**
 * A session last active before this time is over. The client signs out first: the margin covers
 * activity that its last heartbeat missed.
 */
export function idleBefore(policy: SessionPolicy, now: number): number {
  if (!policy.session_management) return 0;
  const minutes = policy.inactivity_interval + policy.inactivity_modal_timeout;
  return Math.floor(now - minutes * MINUTE - 2 * HEARTBEAT_INTERVAL);
}

export function presentSession(
  world: World,
  policy: SessionPolicy,
  userId: string,
  token: TokenLife,
): SessionMetadata {
  return {
    ...policy,
    uid: userId,
    iat: Math.floor(token.issued_at / SECOND),
    at_exp: token.expires_at === null ? null : Math.floor(token.expires_at / SECOND),
    heartbeat_interval: HEARTBEAT_INTERVAL,
    session_duration: ACCESS_TOKEN_MINUTES,
    extended_session: policy.inactivity_interval >= EXTENDED_MINUTES,
    session_management_version: policy.session_management ? 2 : 0,
    env: environmentOf(world.db),
  };
}
