import { requireRight, Rights } from '../../src-shared/access/rights.ts';
import type { Page, Paging } from '../../src-shared/contract/lists.ts';
import { MenuKey } from '../../src-shared/contract/permissions.ts';
import { notFound, refusal } from '../../src-shared/contract/problem.ts';
import { ModuleKey } from '../../src-shared/events/modules.ts';
import {
  type ApiToken,
  EXPIRY_WARNING_DAYS,
  type NewApiToken,
  type TokenRights,
} from '../../src-shared/sign-in/api-tokens.ts';
import { DAY, toInstant, toOptionalInstant } from '../../src-shared/time/clock.ts';
import { dateIn } from '../../src-shared/time/zones.ts';
import { accessOrNull, accessTo } from '../access/access.ts';
import type { Principal } from '../access/principal.ts';
import { recordActivity } from '../activity/activity.ts';
import { readUserNames } from '../members/queries.ts';
import { type AccountCommand, recordForUser } from '../session/journal.ts';
import { issueApiToken, tellUser } from '../session/sessions.ts';
import type { UserCommand } from '../storage/command.ts';
import { readPage } from '../storage/queries.ts';
import { newId, readJson } from '../storage/rows.ts';
import type { Sql } from '../storage/store.ts';

/** Which tokens someone may see and revoke. */
export interface Holding {
  userId?: string;
  orgIds?: string[];
}

const UNSCOPED_NAME = 'Made by picket init';

export function listTokens(
  { sql, now }: { sql: Sql; now: number },
  { userId, orgIds }: Holding,
  paging: Paging,
): Promise<Page<ApiToken>> {
  const query = sql
    .selectFrom('sessions')
    .leftJoin('organisations', 'organisations.id', 'sessions.scope_org_id')
    .selectAll('sessions')
    .select(['organisations.name as org_name', 'time_zone'])
    .where('kind', '=', 'api')
    .$if(userId !== undefined, (all) => all.where('user_id', '=', userId ?? ''))
    .$if(orgIds !== undefined, (all) => all.where('scope_org_id', 'in', orgIds ?? []))
    .orderBy('sessions.id', 'desc');
  return readPage(query, paging, async (rows) => {
    const nameOf = await readUserNames(
      sql,
      rows.map((row) => row.user_id),
    );
    return rows.map((row) => ({
      id: row.id,
      name: row.name ?? UNSCOPED_NAME,
      user_id: row.user_id,
      user_name: nameOf(row.user_id),
      org_id: row.scope_org_id,
      org_name: row.org_name,
      rights: row.scope_rights === null ? null : grantedBy(row.scope_rights),
      created_at: toInstant(row.created_at),
      last_used_at: toOptionalInstant(row.last_active_at || null),
      expires_at: toOptionalInstant(row.ends_at),
      ...expiryOf(row.ends_at, now, row.time_zone ?? 'UTC'),
    }));
  });
}

const grantedBy = (json: string): Record<string, string> =>
  Object.fromEntries(
    Object.entries(readJson(Rights, json)).filter(([, right]) => right !== 'none'),
  );

function expiryOf(
  endsAt: number | null,
  now: number,
  zone: string,
): Pick<ApiToken, 'state' | 'days_left'> {
  if (endsAt === null) return { state: 'active', days_left: null };
  if (endsAt <= now) return { state: 'expired', days_left: 0 };
  const days_left = (Date.parse(dateIn(zone, endsAt)) - Date.parse(dateIn(zone, now))) / DAY;
  if (days_left === 0) return { state: 'expires_today', days_left };
  return { state: days_left <= EXPIRY_WARNING_DAYS ? 'expires_soon' : 'active', days_left };
}

/** A scope leaves unnamed modules open, which nobody who names one would expect. */
function scopeOf(rights: TokenRights): Rights {
  if (!ModuleKey.options.some((key) => rights[key])) return rights;
  return { ...Object.fromEntries(ModuleKey.options.map((key) => [key, 'none'])), ...rights };
}

export async function createToken(
  command: UserCommand,
  maker: Principal,
  { name, rights, expires_in_days }: NewApiToken,
): Promise<{ id: string; token: string }> {
  const { sql, now, orgId, userId } = command;
  await accessTo(sql, now, maker, orgId);
  const asToken = { ...maker, method: 'token' as const, providerRole: null, scopeOrgId: orgId };
  const access = await accessOrNull(sql, now, asToken, orgId);
  if (!access) {
    throw refusal(
      'forbidden',
      'A token works through your own membership, not through a provider, MSSP or partner. Join ' +
        'this organisation first.',
    );
  }
  for (const menu of MenuKey.options) {
    const kind = rights[menu];
    if (kind) requireRight(access, { kind, menu });
  }
  const id = newId();
  const token = await issueApiToken(sql, now, userId, {
    id,
    name,
    scope_org_id: orgId,
    scope_rights: JSON.stringify(scopeOf(rights)),
    ends_at: expires_in_days === null ? null : now + expires_in_days * DAY,
  });
  await recordActivity(command, {
    subject: ['token', id],
    action: 'created',
    details: { subject: name },
  });
  command.announce('members', null);
  return { id, token };
}

export async function revokeToken(
  command: AccountCommand,
  by: string,
  { userId, orgIds }: Holding,
  id: string,
): Promise<void> {
  const token = await command.sql
    .deleteFrom('sessions')
    .where('id', '=', id)
    .where('kind', '=', 'api')
    .$if(userId !== undefined, (all) => all.where('user_id', '=', userId ?? ''))
    .$if(orgIds !== undefined, (all) => all.where('scope_org_id', 'in', orgIds ?? []))
    .returningAll()
    .executeTakeFirstOrThrow(() => notFound('Token'));
  const { scope_org_id: orgId, user_id } = token;
  const details = { subject: token.name ?? UNSCOPED_NAME };
  if (orgId) {
    await recordActivity(
      { ...command, orgId, userId: by },
      { subject: ['token', id], action: 'removed', details },
    );
    command.announce('members', null, orgId);
  } else {
    await recordForUser(command, user_id, {
      action: 'removed',
      details: { ...details, field: 'API token' },
    });
  }
  tellUser(command, user_id);
}
