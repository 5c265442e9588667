import { DONE } from '../../src-shared/contract/call.ts';
import { notFound } from '../../src-shared/contract/problem.ts';
import type { accountCalls } from '../../src-shared/sign-in/account.ts';
import { toInstant, toOptionalInstant } from '../../src-shared/time/clock.ts';
import type { Handlers } from '../http/handler.ts';
import { findMembership } from '../members/queries.ts';
import { onAccount } from '../session/journal.ts';
import { idleBefore } from '../session/policy.ts';
import { endSession, tellUser } from '../session/sessions.ts';
import { countOf } from '../storage/queries.ts';
import { findUser } from '../users/queries.ts';
import { primariesOf, requireWholeAccount, wardRefusal } from './account.ts';
import { passwordStanding } from './password-policy.ts';
import { confirmedFactor } from './second-factor.ts';

export const accountHandlers: Handlers<typeof accountCalls> = {
  async getAccountSecurity({ world, sql, actor }) {
    requireWholeAccount(actor);
    const account = await findUser(sql, actor.user.id);
    const { id } = account;
    const { policy, changedAt, expiresAt } = await passwordStanding(sql, account);
    const sso = await sql
      .selectFrom('sso_configurations as sso')
      .innerJoin('organisations', 'organisations.id', 'sso.org_id')
      .leftJoin('sso_identities as identities', (join) =>
        join.onRef('identities.org_id', '=', 'sso.org_id').on('user_id', '=', id),
      )
      .select(['sso.org_id', 'organisations.name as org_name', 'identities.created_at'])
      .where('sso.org_id', 'in', ['', ...(await primariesOf(sql, id))])
      .orderBy('sort_name')
      .execute();
    return {
      has_password: account.password_hash !== null,
      password_changed_at: toInstant(changedAt),
      password_expires_at: toOptionalInstant(expiresAt),
      policy,
      second_factor: (await confirmedFactor(sql, id))?.kind ?? null,
      recovery_codes_left: await countOf(
        sql.selectFrom('recovery_codes').where('user_id', '=', id),
      ),
      can_mail: await world.mailer.isConfigured(),
      sso: sso.map(({ created_at, ...it }) => ({
        ...it,
        linked_at: toOptionalInstant(created_at),
      })),
    };
  },

  async getMemberSecurity(context, { params: { uid } }) {
    const { world, sql, actor } = context;
    await findMembership(context, uid);
    const refused = await wardRefusal({ sql, now: world.clock.now() }, actor.principal, uid);
    if (refused) return { refused: refused.message, second_factor: null };
    return { refused: null, second_factor: (await confirmedFactor(sql, uid))?.kind ?? null };
  },

  async listSessions({ world, sql, actor }) {
    requireWholeAccount(actor);
    const rows = await sql
      .selectFrom('sessions')
      .selectAll()
      .where('user_id', '=', actor.user.id)
      .where('kind', '=', 'interactive')
      .where('timed_out_at', 'is', null)
      .where('last_active_at', '>=', idleBefore(actor.metadata, world.clock.now()))
      .orderBy('id', 'desc')
      .limit(100)
      .execute();
    const items = rows.map((row) => ({
      id: row.id,
      client: row.name,
      method: row.method,
      is_current: row.id === actor.session?.id,
      created_at: toInstant(row.created_at),
      last_active_at: toInstant(row.last_active_at),
    }));
    return { items };
  },

  async endSession({ world, actor }, { params }) {
    requireWholeAccount(actor);
    await onAccount(world, actor.user.id, async (command) => {
      const session = await command.sql
        .selectFrom('sessions')
        .selectAll()
        .where('id', '=', params.id)
        .where('user_id', '=', actor.user.id)
        .where('kind', '=', 'interactive')
        .executeTakeFirstOrThrow(() => notFound('Session'));
      await endSession(command.sql, command.now, session, 'Ended from the list of sessions');
      tellUser(command, actor.user.id);
    });
    return DONE;
  },
};
