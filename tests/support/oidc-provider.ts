/** A real OpenID provider on loopback. */
import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { Provider } from 'oidc-provider';

const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
const LIFE = 600;

/** Whoever is in `person` is signed in without a form. Null declines. */
export async function startOidcProvider(redirectUri) {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const issuer = `http://127.0.0.1:${server.address().port}`;
  const client = { client_id: 'picket', client_secret: 'a private client secret' };
  const idp = {
    settings: { protocol: 'oidc', name: 'other', issuer, ...client },
    person: null,
    stop: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
    /** Follows redirects as a browser would, up to the first that leaves the provider. */
    async visit(start) {
      const cookies = new Map();
      let url = start;
      while (url.startsWith(`${issuer}/`)) {
        const response = await fetch(url, {
          redirect: 'manual',
          headers: { cookie: [...cookies.values()].join('; ') },
        });
        for (const cookie of response.headers.getSetCookie())
          cookies.set(cookie.split('=')[0], cookie.split(';')[0]);
        if (!response.headers.has('location')) throw new Error(await response.text());
        url = new URL(response.headers.get('location'), url).href;
      }
      return url;
    },
  };
  const provider = new Provider(issuer, {
    clients: [{ ...client, redirect_uris: [redirectUri] }],
    jwks: { keys: [privateKey.export({ format: 'jwk' })] },
    cookies: { keys: ['for tests'] },
    pkce: { required: () => true },
    claims: { email: ['email', 'email_verified'], profile: ['given_name', 'family_name'] },
    features: { devInteractions: { enabled: false } },
    ttl: { AccessToken: LIFE, Grant: LIFE, IdToken: LIFE, Interaction: LIFE, Session: LIFE },
    findAccount: (_context, accountId) => ({ accountId, claims: () => idp.person }),
  });
  const answer = provider.callback();
  server.on('request', async (request, response) => {
    if (!request.url.startsWith('/interaction/')) return answer(request, response);
    if (!idp.person)
      return provider.interactionFinished(request, response, { error: 'access_denied' });
    const accountId = idp.person.sub;
    const grant = new provider.Grant({ accountId, clientId: client.client_id });
    grant.addOIDCScope('openid email profile');
    const consent = { grantId: await grant.save() };
    return provider.interactionFinished(request, response, { login: { accountId }, consent });
  });
  return idp;
}
