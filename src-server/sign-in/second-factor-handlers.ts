import { DONE } from '../../src-shared/contract/call.ts';
import { refusal, type Refusal } from '../../src-shared/contract/problem.ts';
import type { secondFactorCalls } from '../../src-shared/sign-in/second-factor.ts';
import type { Handlers } from '../http/handler.ts';
import { findMembership } from '../members/queries.ts';
import { onAccount } from '../session/journal.ts';
import { endSessionsOf } from '../session/sessions.ts';
import { requireWard, requireWholeAccount } from './account.ts';
import { attempt, confirmPassword } from './lockout.ts';
import {
  confirmedFactor,
  dropFactor,
  findFactor,
  mailCode,
  recordFactor,
  renewRecoveryCodes,
  spendCode,
} from './second-factor.ts';
import { newAuthenticator } from './totp.ts';

const notBegun = (): Refusal =>
  refusal('wrong_state', 'No second factor is being set up. Start again.');

export const secondFactorHandlers: Handlers<typeof secondFactorCalls> = {
  async beginSecondFactor({ world, actor }, { body: { kind, password } }) {
    requireWholeAccount(actor);
    const account = await confirmPassword(world, actor.user.id, password);
    const authenticator = kind === 'totp' ? await newAuthenticator(account.email) : null;
    const secret = authenticator && world.keyring.seal(authenticator.key);
    await onAccount(world, account.id, async ({ sql, now }) => {
      if (await confirmedFactor(sql, account.id)) {
        throw refusal('wrong_state', 'Turn your present second factor off first.');
      }
      await sql.deleteFrom('second_factors').where('user_id', '=', account.id).execute();
      await sql
        .insertInto('second_factors')
        .values({ user_id: account.id, kind, secret, issued_at: now })
        .execute();
    });
    if (kind === 'email') await mailCode(world, account);
    return { authenticator };
  },

  async confirmSecondFactor({ world, sql, actor }, { body }) {
    requireWholeAccount(actor);
    const { id } = actor.user;
    const factor = await findFactor(sql, id);
    if (!factor || factor.confirmed_at !== null) throw notBegun();
    await attempt(world, id, async () => {
      if (!(await spendCode(world, factor, body.code)))
        throw refusal('wrong_code', 'Invalid verification code.');
    });
    return onAccount(world, id, async (command) => {
      await command.sql
        .updateTable('second_factors')
        .set({ confirmed_at: command.now })
        .where('user_id', '=', id)
        .where('issued_at', '=', factor.issued_at)
        .returning('user_id')
        .executeTakeFirstOrThrow(notBegun);
      await recordFactor(command, id, id, { old: 'off', new: factor.kind });
      return { recovery_codes: await renewRecoveryCodes(command, id) };
    });
  },

  async renewRecoveryCodes({ world, actor }, { body }) {
    requireWholeAccount(actor);
    const { id } = await confirmPassword(world, actor.user.id, body.password);
    return onAccount(world, id, async (command) => {
      if (!(await confirmedFactor(command.sql, id)))
        throw refusal('wrong_state', 'Two-factor authentication is off.');
      await recordFactor(command, id, id, { new: 'new recovery codes' });
      return { recovery_codes: await renewRecoveryCodes(command, id) };
    });
  },

  async removeSecondFactor({ world, actor }, { body }) {
    requireWholeAccount(actor);
    const { id } = await confirmPassword(world, actor.user.id, body.password);
    await onAccount(world, id, (command) => dropFactor(command, id, id));
    return DONE;
  },

  resetSecondFactor: (context, { params: { uid } }) =>
    context.command(async (command) => {
      await findMembership(command, uid);
      await requireWard(command, context.actor.principal, uid);
      if (await dropFactor(command, uid, command.userId)) {
        await endSessionsOf(command, uid, 'An admin reset the second factor');
      }
      command.announce('members', uid);
      return DONE;
    }),
};
