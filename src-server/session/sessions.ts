import { WHOLE_SERVER } from '../../src-shared/changes/calls.ts';
import { refusal, type Refusal } from '../../src-shared/contract/problem.ts';
import {
  ACCESS_TOKEN_MINUTES,
  type Delivery,
  HEARTBEAT_INTERVAL,
  type SessionMetadata,
  type SessionPolicy,
} from '../../src-shared/session/schemas.ts';
import { MINUTE, SECOND } from '../../src-shared/time/clock.ts';
import { recordActivity } from '../activity/activity.ts';
import { membershipsOf } from '../members/queries.ts';
import type { Command } from '../storage/command.ts';
import { newId, type Row } from '../storage/rows.ts';
import type { Sql, Transaction } from '../storage/store.ts';
import { environmentOf, readWorkspace } from '../workspace/settings.ts';
import type { World } from '../world.ts';
import { deriveSecret, digestOf, newSecret } from './secrets.ts';

/** How long a used refresh token still gets its answer, in case that answer was lost. */
const REFRESH_GRACE = 30 * SECOND;

export interface IssuedTokens {
  access_token: string;
  refresh_token: string;
  /** Only for a session whose tokens travel as cookies. */
  request_token: string | null;
  session: SessionMetadata;
}

type TokenLife = Pick<Row<'tokens'>, 'issued_at' | 'expires_at'>;

export const notSignedIn = (): Refusal =>
  refusal('unauthenticated', 'The token is missing, expired or revoked. Sign in again.');

export function presentSession(
  world: World,
  policy: SessionPolicy,
  userId: string,
  token: TokenLife,
): SessionMetadata {
  return {
    uid: userId,
    iat: Math.floor(token.issued_at / SECOND),
    at_exp: token.expires_at === null ? null : Math.floor(token.expires_at / SECOND),
    heartbeat_interval: HEARTBEAT_INTERVAL,
    session_duration: ACCESS_TOKEN_MINUTES,
    inactivity_interval: policy.inactivity_interval,
    inactivity_modal_timeout: policy.inactivity_modal_timeout,
    env: environmentOf(world.db),
  };
}

/** The client signs out first. The margin covers activity that its last heartbeat missed. */
export function refuseIfIdle(session: Row<'sessions'>, policy: SessionPolicy, now: number): void {
  const minutes = policy.inactivity_interval + policy.inactivity_modal_timeout;
  const deadline = session.last_active_at + minutes * MINUTE + 2 * HEARTBEAT_INTERVAL;
  if (session.kind === 'interactive' && now > deadline) {
    throw refusal('session_timeout', 'Logged out due to inactivity.');
  }
}

/** A cookie alone is not enough: any other server on the same host name is sent it too. */
export const isPaired = (session: Row<'sessions'>, requestToken: string | null): boolean =>
  session.request_token_hash === (requestToken === null ? null : digestOf(requestToken));

export async function startSession(
  world: World,
  { sql }: Transaction,
  userId: string,
  delivery: Delivery,
): Promise<IssuedTokens> {
  const now = world.clock.now();
  const requestToken = delivery === 'cookie' ? newSecret('pkq') : null;
  const session = await insertSession(sql, now, userId, 'interactive', requestToken);
  const tokens = { access_token: newSecret('pka'), refresh_token: newSecret('pkr') };
  await insertTokens(sql, session.id, tokens, now);
  await recordForUser(sql, now, userId, 'signed-in');
  const metadata = presentSession(world, await readWorkspace(sql), userId, accessLife(now));
  return { ...tokens, request_token: requestToken, session: metadata };
}

/** A token for scripts. It acts as the user, and does not expire or go idle. */
export async function issueApiToken(sql: Sql, now: number, userId: string): Promise<string> {
  const { id } = await insertSession(sql, now, userId, 'api', null);
  const token = newSecret('pkt');
  await sql
    .insertInto('tokens')
    .values({ hash: digestOf(token), session_id: id, kind: 'access', issued_at: now })
    .execute();
  return token;
}

/** Trades a refresh token for a new pair. Using one again, past its grace, ends the session. */
export async function refreshSession(
  world: World,
  refreshToken: string,
  requestToken: string | null,
): Promise<IssuedTokens> {
  const hash = digestOf(refreshToken);
  const issued = await world.db.write(hash, async ({ sql }) => {
    const now = world.clock.now();
    const found = await sql
      .selectFrom('tokens')
      .innerJoin('sessions', 'sessions.id', 'tokens.session_id')
      .selectAll('sessions')
      .select(['replaced_at', 'successor_salt'])
      .where('hash', '=', hash)
      .where('tokens.kind', '=', 'refresh')
      .executeTakeFirst();
    if (!found || !isPaired(found, requestToken)) return null;
    const policy = await readWorkspace(sql);
    refuseIfIdle(found, policy, now);

    const replacedAt = found.replaced_at ?? now;
    if (now - replacedAt > REFRESH_GRACE) {
      await endSession(sql, now, found, 'A refresh token was used twice');
      return null;
    }
    // Deriving the pair lets a repeat get the same answer without any token being stored.
    const salt = found.successor_salt ?? newSecret('salt');
    const tokens = {
      access_token: deriveSecret('pka', refreshToken, salt),
      refresh_token: deriveSecret('pkr', refreshToken, salt),
    };
    if (found.replaced_at === null) {
      const used = { replaced_at: now, successor_salt: salt };
      await sql.updateTable('tokens').set(used).where('hash', '=', hash).execute();
      await insertTokens(sql, found.id, tokens, now);
    }
    const session = presentSession(world, policy, found.user_id, accessLife(replacedAt));
    return { ...tokens, request_token: requestToken, session };
  });
  if (!issued) throw notSignedIn();
  return issued;
}

export async function endSession(
  sql: Sql,
  now: number,
  session: Row<'sessions'>,
  reason?: string,
): Promise<void> {
  await sql.deleteFrom('sessions').where('id', '=', session.id).execute();
  await recordForUser(sql, now, session.user_id, 'signed-out', reason);
}

/** Signs a user out everywhere, at once. Their API tokens go on. */
export async function endSessionsOf(
  { sql, now, announce }: Pick<Command, 'sql' | 'now' | 'announce'>,
  userId: string,
  reason: string,
): Promise<void> {
  const { numDeletedRows } = await sql
    .deleteFrom('sessions')
    .where('user_id', '=', userId)
    .where('kind', '=', 'interactive')
    .executeTakeFirstOrThrow();
  if (numDeletedRows > 0n) await recordForUser(sql, now, userId, 'signed-out', reason);
  // An open event stream checks its session whenever it has something to say.
  announce('access', userId, WHOLE_SERVER);
}

const accessLife = (now: number): TokenLife => ({
  issued_at: now,
  expires_at: now + ACCESS_TOKEN_MINUTES * MINUTE,
});

function insertSession(
  sql: Sql,
  now: number,
  userId: string,
  kind: Row<'sessions'>['kind'],
  requestToken: string | null,
): Promise<{ id: string }> {
  return sql
    .insertInto('sessions')
    .values({
      id: newId(),
      user_id: userId,
      kind,
      method: kind === 'api' ? 'token' : 'password',
      request_token_hash: requestToken && digestOf(requestToken),
      last_active_at: now,
      created_at: now,
    })
    .returning('id')
    .executeTakeFirstOrThrow();
}

async function insertTokens(
  sql: Sql,
  session_id: string,
  tokens: { access_token: string; refresh_token: string },
  now: number,
): Promise<void> {
  await sql
    .insertInto('tokens')
    .values([
      { hash: digestOf(tokens.access_token), session_id, kind: 'access', ...accessLife(now) },
      { hash: digestOf(tokens.refresh_token), session_id, kind: 'refresh', issued_at: now },
    ])
    .execute();
}

/** A session opens all of a user's organisations, so each of their logs gets the entry. */
async function recordForUser(
  sql: Sql,
  now: number,
  userId: string,
  action: 'signed-in' | 'signed-out',
  reason?: string,
): Promise<void> {
  for (const { org_id } of await membershipsOf(sql, userId)) {
    const command = { sql, now, userId, orgId: org_id };
    await recordActivity(command, { subject: ['user', userId], action, details: { reason } });
  }
}
