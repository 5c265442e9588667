import { randomInt } from 'node:crypto';
import { refusal } from '../../src-shared/contract/problem.ts';
import { MINUTE, SECOND } from '../../src-shared/time/clock.ts';
import { type AccountCommand, onAccount, recordForUser } from '../session/journal.ts';
import { digestOf } from '../session/secrets.ts';
import { tellUser } from '../session/sessions.ts';
import { insertRows, type Row } from '../storage/rows.ts';
import type { Sql } from '../storage/store.ts';
import type { World } from '../world.ts';
import type { Account } from './account.ts';
import { stepOfCode } from './totp.ts';

export type Factor = Row<'second_factors'>;

const MAILED_CODE_LIFE = 10 * MINUTE;
const RESEND_AFTER = 30 * SECOND;
const RECOVERY_CODES = 10;
// Without the letters and digits that pass for each other on paper.
const RECOVERY_ALPHABET = 'abcdefghjkmnpqrstuvwxyz23456789';

export const findFactor = (sql: Sql, userId: string): Promise<Factor | undefined> =>
  sql.selectFrom('second_factors').selectAll().where('user_id', '=', userId).executeTakeFirst();

export async function confirmedFactor(sql: Sql, userId: string): Promise<Factor | undefined> {
  const factor = await findFactor(sql, userId);
  return factor?.confirmed_at === null ? undefined : factor;
}

/** Codes are read out, pasted and typed in groups. */
const tidy = (code: string): string => code.normalize('NFKC').toLowerCase().replace(/[\s-]/g, '');

/** Mails a new code, unless one has only just gone. */
export async function mailCode(world: World, { id, email }: Account): Promise<void> {
  const code = String(randomInt(1_000_000)).padStart(6, '0');
  const secret = world.keyring.seal(code);
  const store = (
    change: Partial<Factor>,
    isDue: (factor: Factor, now: number) => boolean,
  ): Promise<boolean> =>
    onAccount(world, id, async ({ sql, now }) => {
      const factor = await findFactor(sql, id);
      if (factor?.kind !== 'email' || !isDue(factor, now)) return false;
      await sql
        .updateTable('second_factors')
        .set({ ...change, issued_at: now })
        .where('user_id', '=', id)
        .execute();
      return true;
    });
  if (!(await store({ secret }, (it, now) => !it.secret || now - it.issued_at >= RESEND_AFTER)))
    return;
  try {
    await world.mailer.send({
      to: email,
      subject: 'Your Picket code',
      text:
        `Your one-time code is ${code}. It works once, for 10 minutes.\n\n` +
        'If you did not ask for it, someone else knows your password. Change it now.\n',
    });
  } catch (error) {
    // Otherwise the next try would say that a code is on its way.
    await store({ secret: null }, (it) => it.secret === secret);
    throw error;
  }
}

/** Uses up a code of the factor's own kind, or a recovery code. Gives whether it was right. */
export async function spendCode(world: World, factor: Factor, typed: string): Promise<boolean> {
  const code = tidy(typed);
  const { user_id, kind, secret } = factor;
  if (code.length > 6) return spendRecoveryCode(world, user_id, code);
  const now = world.clock.now();
  if (!secret || (kind === 'email' && now - factor.issued_at >= MAILED_CODE_LIFE)) {
    throw refusal('wrong_state', 'Session expired, request a new OTP.');
  }
  const opened = world.keyring.open(secret);
  const step = kind === 'totp' ? await stepOfCode(opened, code, now) : null;
  if (kind === 'totp' ? step === null : digestOf(opened) !== digestOf(code)) return false;

  return onAccount(world, user_id, async ({ sql }) => {
    const current = await findFactor(sql, user_id);
    const isReplay = step !== null && step <= (current?.last_step ?? -1);
    if (current?.secret !== secret || isReplay) return false;
    const spent = step === null ? { secret: null } : { last_step: step };
    await sql.updateTable('second_factors').set(spent).where('user_id', '=', user_id).execute();
    return true;
  });
}

const spendRecoveryCode = (world: World, userId: string, code: string): Promise<boolean> =>
  onAccount(world, userId, async (command) => {
    const { numDeletedRows } = await command.sql
      .deleteFrom('recovery_codes')
      .where('user_id', '=', userId)
      .where('hash', '=', digestOf(code))
      .executeTakeFirstOrThrow();
    if (numDeletedRows === 0n) return false;
    const details = { field: 'recovery code', reason: 'Used to sign in' };
    await recordForUser(command, userId, { action: 'removed', details });
    return true;
  });

/** Each has 79 random bits, so a fast hash keeps it safe. */
export async function renewRecoveryCodes(
  { sql }: AccountCommand,
  user_id: string,
): Promise<string[]> {
  const letter = (): string => RECOVERY_ALPHABET.charAt(randomInt(RECOVERY_ALPHABET.length));
  const group = (): string => Array.from({ length: 4 }, letter).join('');
  const codes = Array.from({ length: RECOVERY_CODES }, () =>
    Array.from({ length: 4 }, group).join('-'),
  );
  await sql.deleteFrom('recovery_codes').where('user_id', '=', user_id).execute();
  await insertRows(
    sql,
    'recovery_codes',
    codes.map((code) => ({ user_id, hash: digestOf(tidy(code)) })),
  );
  return codes;
}

export async function recordFactor(
  command: AccountCommand,
  userId: string,
  by: string | null,
  change: { old?: string; new: string },
): Promise<void> {
  const details = { field: 'two-factor authentication', ...change };
  await recordForUser(command, userId, { action: 'changed', details, by });
  tellUser(command, userId);
}

/** Gives whether there was one. */
export async function dropFactor(
  command: AccountCommand,
  userId: string,
  by: string | null,
): Promise<boolean> {
  const factor = await confirmedFactor(command.sql, userId);
  await command.sql.deleteFrom('second_factors').where('user_id', '=', userId).execute();
  if (factor) await recordFactor(command, userId, by, { old: factor.kind, new: 'off' });
  return factor !== undefined;
}
