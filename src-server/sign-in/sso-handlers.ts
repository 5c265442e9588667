import { DONE } from '../../src-shared/contract/call.ts';
import { notFound, refusal } from '../../src-shared/contract/problem.ts';
import type { ssoCalls, ssoTripCalls } from '../../src-shared/sign-in/sso.ts';
import type { Handlers, OrgContext } from '../http/handler.ts';
import { deliver } from '../session/cookies.ts';
import { runCommand, type UserCommand } from '../storage/command.ts';
import { primariesOf, requireWholeAccount } from './account.ts';
import { requirePrimary } from './inheritance.ts';
import {
  approveDomains,
  lookUpConfiguration,
  noConfiguration,
  readSso,
  removeConfiguration,
  requireConfiguration,
  restrictLogin,
  saveConfiguration,
} from './sso-configuration.ts';
import { unlink } from './sso-identities.ts';
import { finishTrip, startTrip } from './sso-trips.ts';
import { readTicket } from './tickets.ts';

function requireCharge({ access, actor }: OrgContext): void {
  requirePrimary(access, 'Single sign-on');
  // Whoever names the identity provider can sign in as its users, with all of their rights.
  if (actor.principal.scopeRights)
    throw refusal('forbidden', 'An API token cannot change single sign-on.');
}

const change = (
  context: OrgContext<typeof DONE>,
  work: (command: UserCommand) => Promise<void>,
): Promise<typeof DONE> =>
  context.command(async (command) => {
    requireCharge(context);
    await work(command);
    return DONE;
  });

export const ssoHandlers: Handlers<typeof ssoCalls & typeof ssoTripCalls> = {
  getSso: (context) => readSso(context, context.sql),

  saveSso: (context, { body }) =>
    context.command(async (command) => {
      requireCharge(context);
      await saveConfiguration(command, context, body);
      return readSso(context, command.sql);
    }),

  removeSso: (context) => change(context, removeConfiguration),

  requireSso: (context, { body }) =>
    change(context, (command) => restrictLogin(command, body.requires_sso)),

  approveSsoDomains: (context, { body }) =>
    context.command((command) => approveDomains(command, body.domains).then(() => DONE)),

  async unlinkSso({ world, actor }, { params: { id: orgId } }) {
    requireWholeAccount(actor);
    const userId = actor.user.id;
    await runCommand(world, { orgId, userId }, async (command) => {
      if (!(await unlink(command, orgId, userId, userId))) throw notFound('Identity');
      command.announce('organisation', null);
    });
    return DONE;
  },

  async startSsoSignIn(context, { body: { name, link_ticket, loopback_port } }) {
    const configuration = await lookUpConfiguration(context.sql, name);
    // Linking uses the ticket up. Until then, a trip that was cancelled can be started again.
    const account = link_ticket ? await readTicket(context, 'link', link_ticket) : null;
    const errand = { purpose: 'sign-in', user_id: account?.id ?? null, session_id: null } as const;
    return startTrip(context, configuration, errand, loopback_port);
  },

  async startSsoLink(context, { body }) {
    const { sql, actor } = context;
    requireWholeAccount(actor);
    if (!(await primariesOf(sql, actor.user.id)).includes(body.org)) throw noConfiguration();
    const errand = {
      purpose: 'link',
      user_id: actor.user.id,
      session_id: actor.session?.id ?? null,
    } as const;
    return startTrip(
      context,
      await requireConfiguration(sql, body.org),
      errand,
      body.loopback_port,
    );
  },

  async startSsoTest(context, { body }) {
    const { sql, orgId, userId, actor } = context;
    requireCharge(context);
    const errand = {
      purpose: 'test',
      user_id: userId,
      session_id: actor.session?.id ?? null,
    } as const;
    return startTrip(context, await requireConfiguration(sql, orgId), errand, body.loopback_port);
  },

  async finishSso(context, { body }) {
    const { issued, ...result } = await finishTrip(context, body);
    return { ...result, grant: issued && deliver(context, issued) };
  },
};
