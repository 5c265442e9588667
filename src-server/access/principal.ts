import type { Rights } from '../../src-shared/access/rights.ts';
import type { ProviderRole } from '../../src-shared/members/roles.ts';
import type { SignInMethod } from '../../src-shared/session/schemas.ts';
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

/** A user as such, whatever they may be signed in with. */
export async function principalOf(sql: Sql, userId: string): Promise<Principal> {
  const user = await sql
    .selectFrom('users')
    .select('provider_role')
    .where('id', '=', userId)
    .executeTakeFirst();
  const providerRole = user?.provider_role ?? null;
  return { userId, providerRole, method: null, scopeOrgId: null, scopeRights: null };
}
