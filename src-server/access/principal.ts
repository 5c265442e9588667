import { Rights } from '../../src-shared/access/rights.ts';
import type { ProviderRole } from '../../src-shared/members/roles.ts';
import type { SignInMethod } from '../../src-shared/session/schemas.ts';
import { readJson } from '../storage/rows.ts';
import type { Sql } from '../storage/store.ts';

/** Who asks for access, and how far the thing that they hold reaches. */
export interface Principal {
  userId: string;
  /** Null for a confined session, even of provider staff. */
  providerRole: ProviderRole | null;
  /** Null where no session is involved, as in a job. */
  method: SignInMethod | null;
  /** Confines it to one organisation and its subgroups. */
  scopeOrgId: string | null;
  /** Caps its rights. A module that this leaves out is not capped; any other key is denied. */
  scopeRights: Rights | null;
}

export type Scope = Pick<Principal, 'scopeOrgId' | 'scopeRights'>;

export const UNCONFINED: Scope = { scopeOrgId: null, scopeRights: null };

/** The scope that a session or a job has stored. */
export const scopeOf = (row: {
  scope_org_id: string | null;
  scope_rights: string | null;
}): Scope => ({
  scopeOrgId: row.scope_org_id,
  scopeRights: row.scope_rights === null ? null : readJson(Rights, row.scope_rights),
});

/** A user without a session: as such, or confined as the session was that started their job. */
export async function principalOf(
  sql: Sql,
  userId: string,
  scope: Scope = UNCONFINED,
): Promise<Principal> {
  const user = await sql
    .selectFrom('users')
    .select('provider_role')
    .where('id', '=', userId)
    .executeTakeFirst();
  const providerRole = scope.scopeOrgId || scope.scopeRights ? null : (user?.provider_role ?? null);
  return { userId, providerRole, method: null, ...scope };
}
