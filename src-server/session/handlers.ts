import { WHOLE_SERVER } from '../../src-shared/changes/calls.ts';
import { DONE } from '../../src-shared/contract/call.ts';
import { refusal } from '../../src-shared/contract/problem.ts';
import type { sessionCalls, tokenCalls } from '../../src-shared/session/calls.ts';
import { SECOND } from '../../src-shared/time/clock.ts';
import { accessTo } from '../access/access.ts';
import type { Handlers, UserContext } from '../http/handler.ts';
import { withRoles } from '../members/queries.ts';
import { signIn } from '../sign-in/sign-in.ts';
import type { Row } from '../storage/rows.ts';
import { clientNameOf } from './client-name.ts';
import { clearCookies, deliver, readCookieToken } from './cookies.ts';
import { onAccount } from './journal.ts';
import { changeSessionPolicy } from './policy.ts';
import { endSession, notSignedIn, recordSignOut, refreshSession, tellUser } from './sessions.ts';
import { countNewP0s } from './watch.ts';

export const sessionHandlers: Handlers<typeof sessionCalls & typeof tokenCalls> = {
  signIn: async (context, { body }) =>
    deliver(context, await signIn(context.world, body, clientNameOf(context.request))),

  async refreshSession(context, { body }) {
    const [token, requestToken] = body.refresh_token
      ? [body.refresh_token, null]
      : (readCookieToken(context.site, context.request, 'refresh') ?? [null, null]);
    if (!token) throw notSignedIn();
    return deliver(context, await refreshSession(context.world, token, requestToken));
  },

  async sendHeartbeat(context, { body }) {
    const { session, metadata } = context.actor;
    const last_active_at = context.world.clock.now() - body.idle_ms;
    // An idle user's heartbeats bring no news, and need not reach the disk.
    if (session && last_active_at > session.last_active_at + SECOND) {
      await updateSession(context, { last_active_at });
    }
    return metadata;
  },

  async signOut(context, { body }) {
    const { session } = context.actor;
    if (!session) return DONE;
    await onAccount(context.world, session.user_id, async (command) => {
      const { sql, now } = command;
      tellUser(command, session.user_id);
      if (!body.timed_out) return endSession(sql, now, session);
      await sql
        .updateTable('sessions')
        .set({ timed_out_at: now })
        .where('id', '=', session.id)
        .execute();
      await recordSignOut(command, session, 'Inactivity');
    });
    if (session.request_token_hash) clearCookies(context);
    return DONE;
  },

  countNewP0s: async ({ world, sql }, { body }) => ({
    count: await countNewP0s(sql, world.clock.now(), body.watch_token),
  }),

  getSession: async ({ actor }) => ({
    user: withRoles(actor.user, actor.memberships),
    org_id: actor.defaultOrgId,
    session: actor.metadata,
  }),

  async setDefaultOrganisation(context, { body }) {
    await accessTo(context.sql, context.world.clock.now(), context.actor.principal, body.org);
    await updateSession(context, { default_org_id: body.org });
    return DONE;
  },

  async resetDefaultOrganisation(context) {
    await updateSession(context, { default_org_id: null });
    return DONE;
  },

  setSessionPolicy: (context, { body }) =>
    context.command((command) => {
      command.announce('access', null, WHOLE_SERVER);
      return changeSessionPolicy(command, body);
    }),
};

async function updateSession(
  { world, actor }: UserContext,
  change: Partial<Row<'sessions'>>,
): Promise<void> {
  const { session } = actor;
  if (!session) throw refusal('wrong_state', 'This token has no session to change.');
  await world.db.write(actor.user.id, ({ sql }) =>
    sql.updateTable('sessions').set(change).where('id', '=', session.id).execute(),
  );
}
