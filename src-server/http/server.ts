import { setMaxListeners } from 'node:events';
import cookie from '@fastify/cookie';
import rateLimit from '@fastify/rate-limit';
import fastify, { type FastifyBaseLogger, type FastifyInstance, LogController } from 'fastify';
import { REQUEST_TOKEN_HEADER } from '../../src-shared/contract/headers.ts';
import { isLoopbackName } from '../../src-shared/client/server-url.ts';
import { LIMITS } from '../../src-shared/contract/limits.ts';
import { refusal } from '../../src-shared/contract/problem.ts';
import { contentSecurityPolicy } from '../../src-shared/host/content-policy.ts';
import { formatNumber } from '../../src-shared/text/count.ts';
import { DAY, MINUTE, SECOND } from '../../src-shared/time/clock.ts';
import { isProbe, type Monitoring, registerProbes } from '../operations/monitoring/probes.ts';
import { watchRequests } from '../operations/monitoring/requests.ts';
import { digestOf } from '../session/secrets.ts';
import { registerSsoCallback } from '../sign-in/sso-callback.ts';
import { newId } from '../storage/rows.ts';
import { readWorkspace } from '../workspace/settings.ts';
import type { World } from '../world.ts';
import { bearerOf } from './authorise.ts';
import { registerBodies } from './bodies.ts';
import { registerBrowserApp } from './browser-app.ts';
import { type CertificateFiles, followRenewals, readCertificate } from './certificate.ts';
import { answerError } from './errors.ts';
import { registerCalls } from './routes.ts';
import { checkHostAndOrigin, checkTransport, type Site } from './site.ts';

export interface Exposure extends Pick<Site, 'publicUrl' | 'trustProxy'> {
  tls?: CertificateFiles | undefined;
}

/** Someone who quits the app is waiting for it. A team's service manager can wait longer. */
const CLOSE_DEADLINE = { sqlite: 2 * SECOND, postgres: 20 * SECOND };
const HTTPS_ONLY = `max-age=${(365 * DAY) / SECOND}`;

const SECURITY_HEADERS = {
  'content-security-policy': contentSecurityPolicy('browser'),
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
};

/** Stands in for Fastify's own schema compilers, which it would otherwise load and never use. */
function zodOnly(): never {
  throw new Error('Every schema here is read by zod.');
}

/** The API and the browser app. The desktop, a team server and the tests all use this one. */
export async function createServer(
  world: World,
  { tls, draining, metrics, ...options }: Pick<Site, 'secrets'> & Exposure & Monitoring,
): Promise<FastifyInstance> {
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  const { id: workspaceId } = await readWorkspace(world.db.read);
  const site: Site = { ...options, workspaceId, closing: closing.signal };

  const loggerInstance: FastifyBaseLogger = world.log;
  const server = fastify({
    loggerInstance,
    logController: new LogController({
      disableRequestLogging: true,
      requestIdLogLabel: 'request_id',
    }),
    ...(tls && { https: readCertificate(tls) }),
    trustProxy: site.trustProxy ?? false,
    genReqId: newId,
    bodyLimit: LIMITS.jsonRequestBytes,
    return503OnClosing: false,
    frameworkErrors: answerError,
    schemaController: { compilersFactory: { buildValidator: zodOnly, buildSerializer: zodOnly } },
  });
  if (tls) followRenewals(server, tls);
  watchRequests(server, metrics);
  server.setErrorHandler(answerError);
  server.addHook('preClose', async () => {
    closing.abort();
    // Requests under way may finish. Each connection goes once it is idle, or at the deadline.
    const idle = setInterval(() => server.server.closeIdleConnections(), 20);
    const deadline = setTimeout(
      () => server.server.closeAllConnections(),
      CLOSE_DEADLINE[world.db.kind],
    );
    server.server.once('close', () => [idle, deadline].forEach((timer) => clearTimeout(timer)));
    [idle, deadline].forEach((timer) => timer.unref());
  });
  server.addHook('onRequest', async (request, reply) => {
    reply.headers(SECURITY_HEADERS);
    if (isProbe(request)) return;
    checkTransport(site, request);
    checkHostAndOrigin(site, request);
    // On a loopback name it would bind every other program on this machine too.
    if (request.protocol === 'https' && !isLoopbackName(request.hostname)) {
      reply.header('strict-transport-security', HTTPS_ONLY);
    }
  });
  await server.register(cookie);
  await server.register(rateLimit, {
    max: LIMITS.requestsPerMinute,
    timeWindow: MINUTE,
    keyGenerator: (request) =>
      digestOf(bearerOf(request) ?? String(request.headers[REQUEST_TOKEN_HEADER] ?? request.ip)),
    errorResponseBuilder: (_request, { max, after }) =>
      refusal('rate_limited', `At most ${formatNumber(max)} requests a minute. Retry in ${after}.`),
  });
  registerBodies(server);
  let description: Promise<object> | undefined;
  server.get(
    '/api/openapi.json',
    () => (description ??= import('./openapi.ts').then((it) => it.describeApi())),
  );
  registerProbes(server, world, { draining, metrics });
  registerCalls(server, world, site);
  await registerSsoCallback(server, world, site);
  registerBrowserApp(server);
  return server;
}
