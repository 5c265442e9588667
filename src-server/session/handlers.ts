import { DONE } from '../../src-shared/contract/call.ts';

import { refusal } from '../../src-shared/contract/problem.ts';
import type { sessionCalls, tokenCalls } from '../../src-shared/session/calls.ts';
import { SessionPolicy } from '../../src-shared/session/schemas.ts';
import { SECOND } from '../../src-shared/time/clock.ts';
import { accessTo } from '../access/access.ts';
import { recordActivity } from '../activity/activity.ts';
import type { Handlers, UserContext } from '../http/handler.ts';

import { associationOf } from '../members/queries.ts';
import type { Row } from '../storage/rows.ts';
import { readWorkspace, WORKSPACE_SCOPE } from '../workspace/settings.ts';
import { clearCookies, deliver, readCookieToken } from './cookies.ts';
import { passwordMatches } from './passwords.ts';
import { endSession, notSignedIn, refreshSession, startSession } from './sessions.ts';

export const sessionHandlers: Handlers<typeof sessionCalls & typeof tokenCalls> = {
  async signIn(context, { body }) {
    const { world, sql } = context;
    const user = await sql
      .selectFrom('users')
      .select(['id', 'password_hash'])
      .where('email', '=', body.email)
      .executeTakeFirst();
    if (!(await passwordMatches(user?.password_hash ?? null, body.password)) || !user) {
      throw refusal('wrong_credentials', 'The e-mail address or the password is wrong.');
    }
    const issued = await world.db.write(user.id, (tx) =>
      startSession(world, tx, user.id, body.delivery),
    );
    return deliver(context, issued);
  },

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

  async signOut(context) {
    const { world, actor } = context;
    const { session } = actor;
    if (session) {
      await world.db.write(actor.user.id, ({ sql }) => endSession(sql, world.clock.now(), session));
    }
    if (session?.request_token_hash) clearCookies(context);
    return DONE;
  },

  getSession: async ({ actor }) => ({
    user: {
      ...actor.user,
      organization_user_roles_map: actor.memberships,
      association: associationOf(actor.memberships),
    },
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

  setSessionPolicy: ({ world, actor: { user, defaultOrgId: orgId } }, { body }) =>
    world.db.write(WORKSPACE_SCOPE, async ({ sql }) => {
      const before = await readWorkspace(sql);
      await sql.updateTable('workspace').set(body).execute();
      for (const field of SessionPolicy.keyof().options) {
        if (before[field] === body[field] || !orgId) continue;
        const details = { field, old: String(before[field]), new: String(body[field]) };
        await recordActivity(
          { sql, now: world.clock.now(), orgId, userId: user.id },
          { subject: ['organisation', orgId], action: 'changed', details },
        );
      }
      return body;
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
