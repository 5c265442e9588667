import { z } from 'zod';
import { messageOf } from '../../src-shared/contract/errors.ts';
import { refusal, type Refusal } from '../../src-shared/contract/problem.ts';
import { Email } from '../../src-shared/members/member.ts';
import type { Delivery } from '../../src-shared/session/schemas.ts';
import {
  isSafeWebAddress,
  SSO_PATIENCE,
  SSO_RETURN_ROUTE,
  type SsoProof,
  type SsoResult,
  type SsoTrip,
} from '../../src-shared/sign-in/sso.ts';
import type { OpenContext } from '../http/handler.ts';
import { linkTo } from '../http/links.ts';
import { clientNameOf } from '../session/client-name.ts';
import { deriveSecret, digestOf, newSecret } from '../session/secrets.ts';
import { type IssuedTokens, startSession } from '../session/sessions.ts';
import { type Command, runCommand } from '../storage/command.ts';
import { readJson, type Row } from '../storage/rows.ts';
import type { World } from '../world.ts';
import { announceToFamily } from './inheritance.ts';
import { callbackUrlOf, findConfiguration, requireConfiguration } from './sso-configuration.ts';
import { link, userOfIdentity } from './sso-identities.ts';
import { Claims, type Configuration, type Protocol, type Trip } from './sso-protocol.ts';

/*
 * A trip has three steps. The app starts it and keeps a verifier. The provider's answer reaches the
 * server, which sends that browser on to the app with a code. The app finishes with both. So a
 * trip's address is worth nothing to someone who is tricked into opening it, or who sent it.
 */

type Flow = Row<'sso_flows'>;

const Answer = z.union([Claims, z.object({ failure: z.string() })]);

const lapsed = (): Refusal =>
  refusal('sso_failed', 'This sign-in has expired or was already used. Start again from Picket.');

// Both libraries are slow to load, and most servers never need them.
const protocolOf = async ({ protocol }: Configuration): Promise<Protocol> =>
  protocol === 'oidc' ? (await import('./oidc.ts')).oidc : (await import('./saml.ts')).saml;

const tripOf = (
  world: World,
  configuration: Configuration,
  { salt, callback_url }: Pick<Flow, 'salt' | 'callback_url'>,
  state: string,
): Trip => ({
  world,
  configuration,
  state,
  callbackUrl: callback_url,
  secretFor: (use) => deriveSecret(use, salt, state),
});

/** The libraries wrap the reason, which is what an admin needs. */
function reasonOf(error: unknown): string {
  if (error instanceof Error && 'error' in error && typeof error.error === 'string') {
    const described = 'error_description' in error ? error.error_description : undefined;
    return `The identity provider answered ${error.error}${typeof described === 'string' ? `: ${described}` : ''}.`;
  }
  return error instanceof Error && error.cause instanceof Error
    ? reasonOf(error.cause)
    : messageOf(error);
}

const failure = (reason: string): Refusal =>
  refusal('sso_failed', `Single sign-on failed. ${reason}`);

export async function startTrip(
  context: OpenContext,
  configuration: Configuration,
  errand: Pick<Flow, 'purpose' | 'user_id' | 'session_id'>,
  loopbackPort: number | undefined,
): Promise<SsoTrip> {
  const { world } = context;
  const { org_id } = configuration;
  const state = newSecret('pks');
  const verifier = newSecret('pkv');
  const flow = {
    ...errand,
    org_id,
    state_hash: digestOf(state),
    verifier_hash: digestOf(verifier),
    salt: newSecret('salt'),
    callback_url: callbackUrlOf(context, org_id),
    return_url: loopbackPort
      ? `http://127.0.0.1:${loopbackPort}/?`
      : linkTo(context, `${SSO_RETURN_ROUTE}#`),
    expires_at: world.clock.now() + SSO_PATIENCE,
  };
  const protocol = await protocolOf(configuration);
  const url = await protocol
    .begin(tripOf(world, configuration, flow, state))
    .catch((error: unknown) => {
      throw failure(reasonOf(error));
    });
  if (!isSafeWebAddress(url))
    throw failure("The provider's sign-in page is not an https:// address.");
  await world.db.write(org_id, async ({ sql }) => {
    if ((await findConfiguration(sql, org_id))?.revision !== configuration.revision) throw lapsed();
    await sql
      .deleteFrom('sso_flows')
      .where('org_id', '=', org_id)
      .where('expires_at', '<=', world.clock.now())
      .execute();
    await sql.insertInto('sso_flows').values(flow).execute();
  });
  return { url, verifier };
}

/** Takes a provider's answer, once, and gives the address that the browser goes on to. */
export async function answerTrip(
  world: World,
  orgId: string,
  answer: URLSearchParams,
): Promise<string> {
  const state = answer.get('state') ?? answer.get('RelayState') ?? '';
  const { flow, configuration } = await world.db.write(orgId, async ({ sql }) => ({
    flow: await sql
      .updateTable('sso_flows')
      .set({ answered_at: world.clock.now() })
      .where('state_hash', '=', digestOf(state))
      .where('org_id', '=', orgId)
      .where('answered_at', 'is', null)
      .where('expires_at', '>', world.clock.now())
      .returningAll()
      .executeTakeFirstOrThrow(lapsed),
    configuration: await requireConfiguration(sql, orgId),
  }));
  const protocol = await protocolOf(configuration);
  const verdict = await protocol.verify(tripOf(world, configuration, flow, state), answer).then(
    (claims) =>
      /^[^\0]{1,500}$/.test(claims.subject)
        ? { ...claims, email: Email.safeParse(claims.email).data ?? null }
        : { failure: 'The subject must be text of at most 500 characters.' },
    (error: unknown) => ({ failure: reasonOf(error).slice(0, 500) }),
  );
  const code = newSecret('pkc');
  await world.db.write(orgId, ({ sql }) =>
    sql
      .updateTable('sso_flows')
      .set({ code_hash: digestOf(code), answer: JSON.stringify(verdict) })
      .where('state_hash', '=', flow.state_hash)
      .execute(),
  );
  return `${flow.return_url}code=${code}`;
}

export async function finishTrip(
  { world, sql, request }: OpenContext,
  { code, verifier, delivery }: SsoProof & { delivery: Delivery },
): Promise<SsoResult & { issued: IssuedTokens | null }> {
  const flow = await sql
    .selectFrom('sso_flows')
    .selectAll()
    .where('code_hash', '=', digestOf(code))
    .where('verifier_hash', '=', digestOf(verifier))
    .where('expires_at', '>', world.clock.now())
    .executeTakeFirstOrThrow(lapsed);
  const { org_id: orgId, purpose, user_id } = flow;
  const claims = readJson(Answer, flow.answer ?? '');
  if ('failure' in claims) throw failure(claims.failure);

  const issued = await runCommand(world, { orgId, userId: user_id }, async (command) => {
    await command.sql
      .deleteFrom('sso_flows')
      .where('state_hash', '=', flow.state_hash)
      .returning('org_id')
      .executeTakeFirstOrThrow(lapsed);
    const configuration = await requireConfiguration(command.sql, orgId);
    if (configuration.tested_at === null || purpose === 'test') await markTested(command);
    if (purpose === 'test') return null;
    if (user_id) await link(command, user_id, claims.subject);
    if (purpose === 'link') return null;
    const userId = await userOfIdentity(command, configuration, claims);
    return startSession(world, command, userId, delivery, {
      client: clientNameOf(request),
      ssoOrgId: orgId,
    });
  });
  return { purpose, subject: claims.subject, email: claims.email, issued };
}

async function markTested(command: Command): Promise<void> {
  const { sql, now, orgId } = command;
  await sql
    .updateTable('sso_configurations')
    .set({ tested_at: now })
    .where('org_id', '=', orgId)
    .execute();
  await announceToFamily(command, 'organisation');
}
