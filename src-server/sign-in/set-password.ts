import { refusal } from '../../src-shared/contract/problem.ts';
import { MOST_REMEMBERED_PASSWORDS } from '../../src-shared/sign-in/passwords.ts';
import { DAY } from '../../src-shared/time/clock.ts';
import { type AccountCommand, recordForUser } from '../session/journal.ts';
import { endSessionsOf } from '../session/sessions.ts';
import { insertRows, newId } from '../storage/rows.ts';
import { findUser } from '../users/queries.ts';
import { type Account } from './account.ts';

/** A password is checked outside any transaction, so the account may have moved on meanwhile. */
export async function refuseIfChanged({ sql }: AccountCommand, checked: Account): Promise<void> {
  if ((await findUser(sql, checked.id)).password_hash === checked.password_hash) return;
  throw refusal('conflict', 'The password was changed just now. Try again.');
}

/** Replaces a password, and ends all that the old one had opened but API tokens. */
export async function setPassword(
  command: AccountCommand,
  account: Account,
  password_hash: string,
  { by, reason }: { by: string | null; reason?: string },
): Promise<void> {
  const { sql, now } = command;
  const { id } = account;
  await refuseIfChanged(command, account);
  await sql.updateTable('users').set({ password_hash }).where('id', '=', id).execute();
  await remember(command, account);
  await sql.deleteFrom('tickets').where('user_id', '=', id).execute();
  await sql.deleteFrom('sso_flows').where('user_id', '=', id).execute();
  await recordForUser(command, id, {
    action: 'changed',
    details: { field: 'password', reason },
    by,
  });

  const live = await sql
    .selectFrom('tokens')
    .innerJoin('sessions', 'sessions.id', 'tokens.session_id')
    .select('hash')
    .where('user_id', '=', id)
    .where('tokens.kind', '=', 'refresh')
    .where('replaced_at', 'is', null)
    .execute();
  await sql
    .deleteFrom('superseded_tokens')
    .where('created_at', '<', now - 7 * DAY)
    .execute();
  await insertRows(
    sql,
    'superseded_tokens',
    live.map(({ hash }) => ({ hash, created_at: now })),
  );
  await endSessionsOf(command, id, 'The password was changed');
}

async function remember(
  { sql, now }: AccountCommand,
  { id, password_hash }: Account,
): Promise<void> {
  await sql
    .insertInto('former_passwords')
    .values({ id: newId(), user_id: id, password_hash, replaced_at: now })
    .execute();
  const latest = sql
    .selectFrom('former_passwords')
    .select('id')
    .where('user_id', '=', id)
    .orderBy('replaced_at', 'desc')
    .orderBy('id', 'desc')
    .limit(MOST_REMEMBERED_PASSWORDS);
  await sql
    .deleteFrom('former_passwords')
    .where('user_id', '=', id)
    .where('id', 'not in', latest)
    .execute();
}
