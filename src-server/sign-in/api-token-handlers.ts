import { DONE } from '../../src-shared/contract/call.ts';
import { refusal } from '../../src-shared/contract/problem.ts';
import type { apiTokenCalls } from '../../src-shared/sign-in/api-tokens.ts';
import type { Handlers, UserContext } from '../http/handler.ts';
import { familyOf } from '../organisations/terms.ts';
import { onAccount } from '../session/journal.ts';
import { runCommand } from '../storage/command.ts';
import { createToken, type Holding, listTokens, revokeToken } from './api-tokens.ts';

/** A scoped token that could make others would outlive its own expiry and its revocation. */
function refuseScopedToken({ actor }: UserContext): void {
  if (actor.principal.scopeRights) throw refusal('forbidden', 'An API token cannot manage tokens.');
}

async function ownHolding(context: UserContext): Promise<Holding> {
  refuseScopedToken(context);
  const { userId, scopeOrgId } = context.actor.principal;
  return { userId, orgIds: scopeOrgId ? await familyOf(context.sql, scopeOrgId) : undefined };
}

export const apiTokenHandlers: Handlers<typeof apiTokenCalls> = {
  listApiTokens: async (context, { query }) =>
    listTokens(
      { sql: context.sql, now: context.world.clock.now() },
      await ownHolding(context),
      query,
    ),

  async createApiToken(context, { body }) {
    refuseScopedToken(context);
    const { principal } = context.actor;
    return runCommand(context.world, { orgId: body.org, userId: principal.userId }, (command) =>
      createToken(command, principal, body),
    );
  },

  async revokeApiToken(context, { params }) {
    const holding = await ownHolding(context);
    const { id } = context.actor.user;
    await onAccount(context.world, id, (command) => revokeToken(command, id, holding, params.id));
    return DONE;
  },

  listOrganisationTokens: async ({ world, sql, orgId }, { query }) =>
    listTokens({ sql, now: world.clock.now() }, { orgIds: await familyOf(sql, orgId) }, query),

  revokeOrganisationToken: (context, { params }) =>
    context.command(async (command) => {
      const orgIds = await familyOf(command.sql, command.orgId);
      await revokeToken(command, command.userId, { orgIds }, params.id);
      command.announce('members', null);
      return DONE;
    }),
};
