import { hasCode, refusal, type Refusal } from '../../src-shared/contract/problem.ts';
import { count } from '../../src-shared/text/count.ts';
import { DAY, MINUTE } from '../../src-shared/time/clock.ts';
import { membershipsOf } from '../members/queries.ts';
import { onAccount, recordForUser } from '../session/journal.ts';
import { passwordMatches } from '../session/passwords.ts';
import { digestOf } from '../session/secrets.ts';
import type { Sql } from '../storage/store.ts';
import { findUser } from '../users/queries.ts';
import type { World } from '../world.ts';
import { type Account } from './account.ts';

const MOST_ATTEMPTS = 5;
const LOCK_TIME = 15 * MINUTE;
const UNKNOWN_KEPT_FOR = 7 * DAY;

type Tally = Pick<Account, 'failed_attempts' | 'locked_until'>;

const CLEAN: Tally = { failed_attempts: 0, locked_until: null };

function counted({ failed_attempts, locked_until }: Tally, now: number): Tally {
  if (locked_until !== null && locked_until > now) {
    const wait = count(Math.ceil((locked_until - now) / MINUTE), 'minute');
    throw refusal(
      'account_locked',
      `Account temporarily locked after multiple failed attempts. Try again in ${wait}, or ask ` +
        'an admin to unblock it.',
    );
  }
  const attempts = (locked_until === null ? failed_attempts : 0) + 1;
  return {
    failed_attempts: attempts,
    locked_until: attempts < MOST_ATTEMPTS ? null : now + LOCK_TIME,
  };
}

async function setTally(sql: Sql, userId: string, tally: Tally): Promise<void> {
  await sql.updateTable('users').set(tally).where('id', '=', userId).execute();
}

export const clearAttempts = (sql: Sql, userId: string): Promise<void> =>
  setTally(sql, userId, CLEAN);

/**
 * Lets `guess` check a password or a code. The attempt is counted before and given back after, so
 * guesses made in parallel get no more tries than guesses made in turn. Only a finished sign-in
 * clears the count: a right password does not buy more tries at the code.
 */
export async function attempt<Result>(
  world: World,
  userId: string,
  guess: () => Promise<Result>,
): Promise<Result> {
  const tally = await onAccount(world, userId, async ({ sql, now }) => {
    const next = counted(await findUser(sql, userId), now);
    await setTally(sql, userId, next);
    return next;
  });
  let wasWrong = false;
  try {
    return await guess();
  } catch (error) {
    wasWrong = hasCode(error, 'wrong_credentials', 'wrong_password', 'wrong_code');
    throw error;
  } finally {
    if (!wasWrong) await giveBack(world, userId);
    else if (tally.locked_until !== null) await recordLock(world, userId);
  }
}

const giveBack = (world: World, userId: string): Promise<void> =>
  onAccount(world, userId, async ({ sql }) => {
    const { failed_attempts } = await findUser(sql, userId);
    await setTally(sql, userId, { ...CLEAN, failed_attempts: Math.max(0, failed_attempts - 1) });
  });

const recordLock = (world: World, userId: string): Promise<void> =>
  onAccount(world, userId, async (command) => {
    await recordForUser(command, userId, { action: 'locked', by: null });
    for (const { org_id } of await membershipsOf(command.sql, userId)) {
      command.announce('members', userId, org_id);
    }
  });

export const wrongCredentials = (): Refusal =>
  refusal('wrong_credentials', 'The e-mail address or the password is wrong.');

/** Does for an address without an account all that a wrong password does, and takes as long. */
export async function failUnknown(world: World, email: string, password: string): Promise<never> {
  const hash = digestOf(email);
  await onAccount(world, hash, async ({ sql, now }) => {
    await sql
      .deleteFrom('unknown_addresses')
      .where('created_at', '<', now - UNKNOWN_KEPT_FOR)
      .execute();
    const before = await sql
      .selectFrom('unknown_addresses')
      .selectAll()
      .where('hash', '=', hash)
      .executeTakeFirst();
    const tally = counted(before ?? CLEAN, now);
    await sql
      .insertInto('unknown_addresses')
      .values({ hash, created_at: now, ...tally })
      .onConflict((conflict) => conflict.column('hash').doUpdateSet(tally))
      .execute();
  });
  await passwordMatches(null, password);
  throw wrongCredentials();
}

/** Asks a signed-in user for their password again. A borrowed session gets five tries too. */
export async function confirmPassword(
  world: World,
  userId: string,
  password: string,
): Promise<Account> {
  const account = await findUser(world.db.read, userId);
  await attempt(world, userId, async () => {
    if (await passwordMatches(account.password_hash, password)) return;
    throw refusal('wrong_password', 'Your current password is wrong.');
  });
  return account;
}
