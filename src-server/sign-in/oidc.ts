import * as client from 'openid-client';
import { refusal } from '../../src-shared/contract/problem.ts';
import { isSafeWebAddress } from '../../src-shared/sign-in/sso.ts';
import { SECOND } from '../../src-shared/time/clock.ts';
import type { World } from '../world.ts';
import { firstText, type Protocol, type Trip } from './sso-protocol.ts';

const LIMITS = { timeout: 15 * SECOND, maxBytes: 1024 * 1024, maxRedirects: 0 };

/** A customer's admin names these addresses, so each request passes the outbound guard. */
const fetchThrough =
  ({ outbound }: World): client.CustomFetch =>
  async (url, { method, headers, body }) => {
    if (!isSafeWebAddress(url)) throw refusal('sso_failed', `${url} is not an https:// address.`);
    const reply = await outbound.request(url, {
      ...LIMITS,
      method: method === 'POST' ? 'POST' : 'GET',
      headers,
      body: body instanceof URLSearchParams ? body.toString() : undefined,
    });
    return new Response(reply.body.length > 0 ? new Uint8Array(reply.body) : null, {
      status: reply.status,
      headers: Object.entries(reply.headers).map(([name, value]): [string, string] => [
        name,
        String(value),
      ]),
    });
  };

async function discover({ world, configuration }: Trip): Promise<client.Configuration> {
  const { issuer, client_id, client_secret } = configuration;
  const secret = client_secret && world.keyring.open(client_secret);
  const authenticate: client.ClientAuth = (server, ...request) => {
    const takesPost = server.token_endpoint_auth_methods_supported?.includes('client_secret_post');
    if (!secret) return client.None()(server, ...request);
    return (takesPost ? client.ClientSecretPost : client.ClientSecretBasic)(secret)(
      server,
      ...request,
    );
  };
  return client.discovery(new URL(issuer), client_id ?? '', undefined, authenticate, {
    [client.customFetch]: fetchThrough(world),
    // The library would refuse http:// even on loopback. `fetchThrough` refuses it elsewhere.
    execute: [client.allowInsecureRequests, client.enableNonRepudiationChecks],
  });
}

export const oidc: Protocol = {
  async begin(trip) {
    return client.buildAuthorizationUrl(await discover(trip), {
      redirect_uri: trip.callbackUrl,
      scope: 'openid email profile',
      state: trip.state,
      nonce: trip.secretFor('nonce'),
      code_challenge: await client.calculatePKCECodeChallenge(trip.secretFor('pkce')),
      code_challenge_method: 'S256',
    }).href;
  },

  async verify(trip, answer) {
    const provider = await discover(trip);
    const tokens = await client.authorizationCodeGrant(
      provider,
      new URL(`${trip.callbackUrl}?${answer.toString()}`),
      {
        expectedState: trip.state,
        expectedNonce: trip.secretFor('nonce'),
        pkceCodeVerifier: trip.secretFor('pkce'),
      },
    );
    const identity = tokens.claims();
    if (!identity) throw refusal('sso_failed', 'The answer holds no ID token.');
    const claims =
      identity.email === undefined && provider.serverMetadata().userinfo_endpoint
        ? await client.fetchUserInfo(provider, tokens.access_token, identity.sub)
        : identity;
    const isUnverified = claims.email_verified === false || claims.email_verified === 'false';
    return {
      subject: identity.sub,
      email: isUnverified ? null : (firstText(claims.email) ?? null),
      first_name: firstText(claims.given_name, claims.name) ?? '',
      second_name: (claims.given_name ? firstText(claims.family_name) : undefined) ?? '',
    };
  },
};
