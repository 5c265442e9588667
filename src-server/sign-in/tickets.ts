import { refusal, type Refusal } from '../../src-shared/contract/problem.ts';
import { HOUR, MINUTE } from '../../src-shared/time/clock.ts';
import { type Principal, principalOf } from '../access/principal.ts';
import { digestOf, newSecret } from '../session/secrets.ts';
import type { Row } from '../storage/rows.ts';
import type { Sql } from '../storage/store.ts';
import { findUser } from '../users/queries.ts';
import { type Account, wardRefusal } from './account.ts';

type Purpose = Row<'tickets'>['purpose'];

interface Moment {
  sql: Sql;
  now: number;
}

export const TICKET_LIFE: Record<Purpose, number> = { reset: HOUR, link: 10 * MINUTE };

const expired = (): Refusal =>
  refusal('link_expired', 'This link has expired or has been used. Request a new one.');

/** `issuer` is the admin who asked for it on the user's behalf. */
export async function issueTicket(
  { sql, now }: Moment,
  purpose: Purpose,
  account: Account,
  issuer?: Principal,
): Promise<string> {
  const token = newSecret('pkl');
  await sql
    .deleteFrom('tickets')
    .where('user_id', '=', account.id)
    .where('expires_at', '<=', now)
    .execute();
  await sql
    .insertInto('tickets')
    .values({
      hash: digestOf(token),
      purpose,
      user_id: account.id,
      email: account.email,
      issued_by: issuer?.userId ?? null,
      issuer_scope_id: issuer?.scopeOrgId ?? null,
      created_at: now,
      expires_at: now + TICKET_LIFE[purpose],
    })
    .execute();
  return token;
}

/** The account that a ticket is for. One that an admin copied lasts only as long as their custody. */
export async function readTicket(
  moment: Moment,
  purpose: Purpose,
  token: string,
): Promise<Account> {
  const { sql, now } = moment;
  const ticket = await sql
    .selectFrom('tickets')
    .selectAll()
    .where('hash', '=', digestOf(token))
    .where('purpose', '=', purpose)
    .where('expires_at', '>', now)
    .executeTakeFirstOrThrow(expired);
  const account = await findUser(sql, ticket.user_id);
  if (account.email !== ticket.email) throw expired();
  if (ticket.issued_by) {
    const user = await principalOf(sql, ticket.issued_by);
    const scopeOrgId = ticket.issuer_scope_id;
    const issuer = scopeOrgId ? { ...user, scopeOrgId, providerRole: null } : user;
    if (await wardRefusal(moment, issuer, account.id)) throw expired();
  }
  return account;
}

export async function spendTicket(
  moment: Moment,
  purpose: Purpose,
  token: string,
): Promise<Account> {
  const account = await readTicket(moment, purpose, token);
  await moment.sql
    .deleteFrom('tickets')
    .where('hash', '=', digestOf(token))
    .returning('hash')
    .executeTakeFirstOrThrow(expired);
  return account;
}
