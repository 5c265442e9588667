import { DONE } from '../../src-shared/contract/call.ts';
import { invalidField, refusal } from '../../src-shared/contract/problem.ts';
import type { passwordCalls, recoveryCalls } from '../../src-shared/sign-in/passwords.ts';
import { MINUTE, toInstant } from '../../src-shared/time/clock.ts';
import { recordActivity } from '../activity/activity.ts';
import type { Handlers, OpenContext } from '../http/handler.ts';
import { linkTo } from '../http/links.ts';
import { findMembership } from '../members/queries.ts';
import { onAccount } from '../session/journal.ts';
import { hashPassword } from '../session/passwords.ts';
import { runCommand } from '../storage/command.ts';
import { findUser } from '../users/queries.ts';
import { type Account, accountByEmail, requireWard, requireWholeAccount } from './account.ts';
import { announceToFamily, primaryOf, requirePrimary } from './inheritance.ts';
import { clearAttempts, confirmPassword } from './lockout.ts';
import { changePasswordPolicy, readPasswordPolicy, refuseReuse } from './password-policy.ts';
import { confirmedFactor, dropFactor } from './second-factor.ts';
import { setPassword } from './set-password.ts';
import { issueTicket, readTicket, spendTicket, TICKET_LIFE } from './tickets.ts';

// A fragment reaches no server's log and no Referer header.
const resetLink = (context: OpenContext, token: string): string =>
  linkTo(context, `/reset-password#token=${token}`);

export const passwordHandlers: Handlers<typeof passwordCalls & typeof recoveryCalls> = {
  getPasswordPolicy: async ({ sql, access }) => ({
    ...(await readPasswordPolicy(sql, [primaryOf(access)])),
    inherited: primaryOf(access) !== access.org_id,
  }),

  setPasswordPolicy: (context, { body }) =>
    context.command(async (command) => {
      requirePrimary(context.access, 'The password policy');
      if (context.actor.principal.scopeRights)
        throw refusal('forbidden', 'An API token cannot change the password policy.');
      await announceToFamily(command, 'organisation');
      return { ...(await changePasswordPolicy(command, body)), inherited: false };
    }),

  async changePassword({ world, sql, actor }, { params: { uid }, body }) {
    const isOwn = uid === actor.user.id;
    let account: Account;
    if (isOwn) {
      requireWholeAccount(actor);
      if (!body.current_password) throw invalidField('current_password', 'Enter your password');
      account = await confirmPassword(world, uid, body.current_password);
      await refuseReuse(sql, account, body.new_password);
    } else {
      // The history is not checked: its refusal would tell an admin what the member had chosen.
      await requireWard({ sql, now: world.clock.now() }, actor.principal, uid);
      account = await findUser(sql, uid);
    }
    const hash = await hashPassword(body.new_password);
    await onAccount(world, uid, async (command) => {
      if (!isOwn) await requireWard(command, actor.principal, uid);
      await setPassword(command, account, hash, { by: actor.user.id });
    });
    return DONE;
  },

  async requestPasswordReset(context, { body }) {
    if (!(await context.world.mailer.isConfigured())) {
      throw refusal(
        'mail_not_configured',
        'This server cannot send e-mail. Ask an admin of your organisation for a reset link.',
      );
    }
    // Not awaited: the time that it takes would show whether the address has an account.
    mailResetLink(context, body.email).catch((error: unknown) =>
      context.request.log.warn({ err: error }, 'A reset link was not mailed'),
    );
    return DONE;
  },

  async checkPasswordReset({ world, sql }, { body }) {
    const { email } = await readTicket({ sql, now: world.clock.now() }, 'reset', body.token);
    return { email };
  },

  async resetPassword({ world, sql }, { body }) {
    const account = await readTicket({ sql, now: world.clock.now() }, 'reset', body.token);
    await refuseReuse(sql, account, body.new_password);
    const hash = await hashPassword(body.new_password);
    await onAccount(world, account.id, async (command) => {
      await spendTicket(command, 'reset', body.token);
      await setPassword(command, account, hash, { by: account.id, reason: 'A reset link' });
      // With a second factor the count stays, or each reset would buy five more tries at the code.
      if (!(await confirmedFactor(command.sql, account.id)))
        await clearAttempts(command.sql, account.id);
    });
    return DONE;
  },

  copyResetLink: (context, { params: { uid } }) =>
    runCommand(context.world, context, async (command) => {
      const { principal } = context.actor;
      await findMembership(command, uid);
      await requireWard(command, principal, uid);
      const token = await issueTicket(
        command,
        'reset',
        await findUser(command.sql, uid),
        principal,
      );
      const details = { field: 'password reset link' };
      await recordActivity(command, { subject: ['user', uid], action: 'created', details });
      return {
        link: resetLink(context, token),
        expires_at: toInstant(command.now + TICKET_LIFE.reset),
      };
    }),

  async recoverAccount({ world, sql, actor }, { body }) {
    if (actor.session) {
      throw refusal('forbidden', 'Run `picket reset-password` where the workspace is kept.');
    }
    const account = await accountByEmail(sql, body.email ?? actor.user.email);
    if (!account) throw refusal('not_found', `Nobody here has the address ${body.email}.`);
    const hash = await hashPassword(body.new_password);
    return onAccount(world, account.id, async (command) => {
      await setPassword(command, account, hash, { by: null, reason: 'picket reset-password' });
      await clearAttempts(command.sql, account.id);
      if (body.remove_second_factor) await dropFactor(command, account.id, null);
      const has_second_factor = Boolean(await confirmedFactor(command.sql, account.id));
      return { email: account.email, has_second_factor };
    });
  },
};

/** At most one a minute, so that nobody can use the form to flood a mailbox. */
async function mailResetLink(context: OpenContext, email: string): Promise<void> {
  const { world } = context;
  const account = await accountByEmail(context.sql, email);
  if (!account) return;
  const token = await onAccount(world, account.id, async (command) => {
    const recent = await command.sql
      .selectFrom('tickets')
      .select('hash')
      .where('user_id', '=', account.id)
      .where('purpose', '=', 'reset')
      .where('issued_by', 'is', null)
      .where('created_at', '>', command.now - MINUTE)
      .executeTakeFirst();
    return recent ? null : issueTicket(command, 'reset', account);
  });
  if (!token) return;
  await world.mailer.send({
    to: account.email,
    subject: 'Reset your Picket password',
    text:
      `Choose a new password here. The link works once, for an hour.\n\n` +
      `${resetLink(context, token)}\n\n` +
      'If you did not ask for this, do nothing: your password stays as it is.\n',
  });
}
