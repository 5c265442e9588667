import { WHOLE_SERVER } from '../../src-shared/changes/calls.ts';
import { refusal, Refusal } from '../../src-shared/contract/problem.ts';
import {
  ACCESS_TOKEN_MINUTES,
  type Delivery,
  type Grant,
  type SessionPolicy,
} from '../../src-shared/session/schemas.ts';
import { MINUTE, SECOND } from '../../src-shared/time/clock.ts';
import { expiryRefusal } from '../sign-in/password-policy.ts';
import { newId, type Row } from '../storage/rows.ts';
import type { Sql, Transaction } from '../storage/store.ts';
import type { World } from '../world.ts';
import { type AccountCommand, recordForUser } from './journal.ts';
import { idleBefore, presentSession, readSessionPolicy, type TokenLife } from './policy.ts';
import { deriveSecret, digestOf, newSecret } from './secrets.ts';

/** How long a used refresh token still gets its answer, in case that answer was lost. */
const REFRESH_GRACE = 30 * SECOND;

export interface IssuedTokens extends Grant {
  access_token: string;
  refresh_token: string;
}

type Session = Row<'sessions'>;

export const notSignedIn = (): Refusal =>
  refusal('unauthenticated', 'The token is missing, expired or revoked. Sign in again.');

export function refuseIfOver(session: Session, policy: SessionPolicy, now: number): void {
  if (session.ends_at !== null && session.ends_at <= now) {
    throw refusal('unauthenticated', 'Token expired. Make a new one under API tokens.');
  }
  const isIdle = session.kind === 'interactive' && session.last_active_at < idleBefore(policy, now);
  if (isIdle || session.timed_out_at !== null) {
    throw refusal('session_timeout', 'Logged out due to inactivity.');
  }
}

/** A cookie alone is not enough: any other server on the same host name is sent it too. */
export const isPaired = (session: Session, requestToken: string | null): boolean =>
  session.request_token_hash === (requestToken === null ? null : digestOf(requestToken));

/** `ssoOrgId` makes it a single sign-on session, confined to that organisation and its subgroups. */
export async function startSession(
  world: World,
  { sql }: Pick<Transaction, 'sql'>,
  userId: string,
  delivery: Delivery,
  { client = null, ssoOrgId = null }: { client?: string | null; ssoOrgId?: string | null } = {},
): Promise<IssuedTokens> {
  const now = world.clock.now();
  const id = newId();
  const request_token = delivery === 'cookie' ? newSecret('pkq') : null;
  const watch_token = newSecret('pkw');
  await sql
    .insertInto('sessions')
    .values({
      id,
      user_id: userId,
      kind: 'interactive',
      method: ssoOrgId ? 'sso' : 'password',
      scope_org_id: ssoOrgId,
      name: client,
      request_token_hash: request_token && digestOf(request_token),
      watch_hash: digestOf(watch_token),
      last_active_at: now,
      created_at: now,
    })
    .execute();
  const tokens = { access_token: newSecret('pka'), refresh_token: newSecret('pkr') };
  await insertTokens(sql, id, tokens, now);
  await sql.updateTable('users').set({ last_signed_in_at: now }).where('id', '=', userId).execute();
  const details = ssoOrgId ? { reason: 'Single sign-on' } : {};
  await recordForUser({ sql, now }, userId, { action: 'signed-in', details, within: ssoOrgId });
  const session = presentSession(world, await readSessionPolicy(sql), userId, accessLife(now));
  return { ...tokens, request_token, watch_token, session };
}

type TokenTerms = Pick<Session, 'id' | 'name' | 'scope_org_id' | 'scope_rights' | 'ends_at'>;

/** A token for scripts, which never goes idle. Without terms it acts as the user, for good. */
export async function issueApiToken(
  sql: Sql,
  now: number,
  userId: string,
  terms: Partial<TokenTerms> = {},
): Promise<string> {
  const { id = newId(), ends_at = null } = terms;
  const token = newSecret('pkt');
  await sql
    .insertInto('sessions')
    .values({
      ...terms,
      id,
      ends_at,
      user_id: userId,
      kind: 'api',
      method: 'token',
      last_active_at: 0,
      created_at: now,
    })
    .execute();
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
  // A refusal that ends the session is returned, because throwing it would undo the ending.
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
    if (!found) return explainUnknown(sql, hash);
    if (!isPaired(found, requestToken)) return notSignedIn();
    const policy = await readSessionPolicy(sql);
    refuseIfOver(found, policy, now);

    const replacedAt = found.replaced_at ?? now;
    if (now - replacedAt > REFRESH_GRACE) {
      await endSession(sql, now, found, 'A refresh token was used twice');
      return notSignedIn();
    }
    const expired = found.method === 'password' && (await expiryRefusal(sql, now, found.user_id));
    if (expired) {
      await endSession(sql, now, found, 'The password expired');
      return expired;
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
    return { ...tokens, request_token: requestToken, watch_token: null, session };
  });
  if (issued instanceof Refusal) throw issued;
  return issued;
}

async function explainUnknown(sql: Sql, hash: string): Promise<Refusal> {
  const superseded = await sql
    .selectFrom('superseded_tokens')
    .select('hash')
    .where('hash', '=', hash)
    .executeTakeFirst();
  if (!superseded) return notSignedIn();
  return refusal('unauthenticated', 'Signed out after a password change.', {
    fields: { reason: 'password_changed' },
  });
}

export async function endSession(
  sql: Sql,
  now: number,
  session: Session,
  reason?: string,
): Promise<void> {
  await sql.deleteFrom('sessions').where('id', '=', session.id).execute();
  await recordSignOut({ sql, now }, session, reason);
}

export const recordSignOut = (
  command: Pick<AccountCommand, 'sql' | 'now'>,
  { user_id, scope_org_id }: Session,
  reason?: string,
): Promise<void> =>
  recordForUser(command, user_id, {
    action: 'signed-out',
    details: { reason },
    within: scope_org_id,
  });

/** Signs a user out everywhere, at once. Their API tokens go on. */
export async function endSessionsOf(
  command: AccountCommand,
  userId: string,
  reason?: string,
): Promise<void> {
  const { numDeletedRows } = await command.sql
    .deleteFrom('sessions')
    .where('user_id', '=', userId)
    .where('kind', '=', 'interactive')
    .executeTakeFirstOrThrow();
  if (numDeletedRows > 0n) {
    await recordForUser(command, userId, { action: 'signed-out', details: { reason } });
  }
  tellUser(command, userId);
}

/** Their windows fetch again, and each open event stream checks that its session still stands. */
export const tellUser = ({ announce }: Pick<AccountCommand, 'announce'>, userId: string): void =>
  announce('access', userId, WHOLE_SERVER);

const accessLife = (now: number): TokenLife => ({
  issued_at: now,
  expires_at: now + ACCESS_TOKEN_MINUTES * MINUTE,
});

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
