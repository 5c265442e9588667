import { hasCode, refusal, Refusal } from '../../src-shared/contract/problem.ts';
import type { Delivery, SignIn } from '../../src-shared/session/schemas.ts';
import { accessTo } from '../access/access.ts';
import { principalOf } from '../access/principal.ts';
import { membershipsOf } from '../members/queries.ts';
import { type AccountCommand, onAccount } from '../session/journal.ts';
import { hashPassword, passwordMatches } from '../session/passwords.ts';
import { type IssuedTokens, startSession } from '../session/sessions.ts';
import type { Sql } from '../storage/store.ts';
import type { World } from '../world.ts';
import { type Account, accountByEmail, primariesOf, reachesCustomers } from './account.ts';
import { attempt, clearAttempts, failUnknown, wrongCredentials } from './lockout.ts';
import { expiryRefusal, refuseReuse } from './password-policy.ts';
import { confirmedFactor, mailCode, spendCode } from './second-factor.ts';
import { refuseIfChanged, setPassword } from './set-password.ts';
import { issueTicket } from './tickets.ts';

/**
 * Signing in keeps no state between its steps. Each refusal says what is missing, a new password
 * or a code, and the client sends everything again with that.
 */
export async function signIn(
  world: World,
  request: SignIn & { delivery: Delivery },
  client: string,
): Promise<IssuedTokens> {
  const { email, password, new_password } = request;
  const sql = world.db.read;
  const account = (await accountByEmail(sql, email)) ?? (await failUnknown(world, email, password));
  const { id } = account;

  const restricted = await attempt(world, id, async () => {
    if (!(await passwordMatches(account.password_hash, password))) throw wrongCredentials();
    const isRestricted = await takesOnlySso(sql, world.clock.now(), id);
    const expired = await expiryRefusal(sql, world.clock.now(), id);
    if (new_password) await refuseReuse(sql, account, new_password);
    else if (expired) throw expired;
    await passSecondFactor(world, account, request.code);
    return isRestricted;
  });

  const newHash = new_password && (await hashPassword(new_password));
  const outcome = await onAccount(world, id, async (command) => {
    if (newHash) await setPassword(command, account, newHash, { by: id });
    else await refuseIfChanged(command, account);
    await clearAttempts(command.sql, id);
    if (restricted) return pointToSso(command, account);
    return startSession(world, command, id, request.delivery, { client });
  });
  if (outcome instanceof Refusal) throw outcome;
  return outcome;
}

async function passSecondFactor(world: World, account: Account, code?: string): Promise<void> {
  const factor = await confirmedFactor(world.db.read, account.id);
  if (!factor) return;
  const { kind } = factor;
  if (code) {
    if (await spendCode(world, factor, code)) return;
    throw refusal('wrong_code', kind === 'totp' ? 'Incorrect 2FA code.' : 'Incorrect OTP.');
  }
  const message =
    kind === 'totp'
      ? 'Enter the code from your authenticator app.'
      : await mailCode(world, account).then(
          () => `Enter the code that was sent to ${account.email}.`,
          // The step must still open, because a recovery code is then the only way in.
          (error: unknown) => {
            if (!(error instanceof Refusal)) throw error;
            world.log.warn({ err: error }, 'A one-time code was not mailed');
            return 'The code could not be mailed. Try again, or enter a recovery code.';
          },
        );
  throw refusal('code_required', message, { fields: { second_factor: kind } });
}

/** Whether a password would open none of the user's organisations, because each wants SSO. */
async function takesOnlySso(sql: Sql, now: number, userId: string): Promise<boolean> {
  const principal = { ...(await principalOf(sql, userId)), method: 'password' as const };
  const memberships = await membershipsOf(sql, userId);
  for (const { org_id } of memberships) {
    const isRestricted = await accessTo(sql, now, principal, org_id).then(
      () => false,
      (error: unknown) => {
        if (!(error instanceof Refusal)) throw error;
        return hasCode(error, 'login_method_restricted');
      },
    );
    if (!isRestricted) return false;
  }
  // Single sign-on does not reach an MSSP's customers, so its people need their passwords for those.
  return memberships.length > 0 && !(await reachesCustomers(sql, { userId }));
}

/** Someone who has no identity yet has just proved the account theirs, and so may link one. */
async function pointToSso(command: AccountCommand, account: Account): Promise<Refusal> {
  const found = await command.sql
    .selectFrom('sso_configurations as sso')
    .leftJoin('sso_identities as identities', (join) =>
      join.onRef('identities.org_id', '=', 'sso.org_id').on('user_id', '=', account.id),
    )
    .select(['name', 'subject'])
    .where('sso.org_id', 'in', await primariesOf(command.sql, account.id))
    .orderBy('name')
    .execute();
  const unlinked = found.find(({ subject }) => subject === null);
  const fields: Record<string, string> = unlinked
    ? { name: unlinked.name, link_ticket: await issueTicket(command, 'link', account) }
    : { name: found[0]?.name ?? '' };
  const message = 'Login method restricted. Your organisation takes single sign-on only.';
  return refusal('login_method_restricted', message, { fields });
}
