import type { FastifyInstance } from 'fastify';
import { changeCalls } from '../../../src-shared/changes/calls.ts';
import type { Metrics } from './metrics.ts';
import { isProbe } from './probes.ts';

/** Logs and counts each request by its route's template: its URL may hold a token or a search. */
export function watchRequests(server: FastifyInstance, metrics: Metrics | undefined): void {
  server.addHook('onRequest', async (request, reply) => {
    reply.header('x-request-id', request.id);
    if (isProbe(request)) return;
    const { method, ip } = request;
    const route = request.routeOptions.url ?? 'unmatched';
    const isStream = route === changeCalls.streamChanges.path;
    const started = performance.now();
    if (isStream) metrics?.openStreams.inc();
    // Unlike the onResponse hook, this also comes when the client goes away.
    reply.raw.once('close', () => {
      const elapsed = performance.now() - started;
      const finished = { method, route, status: reply.raw.headersSent ? reply.statusCode : 499 };
      if (isStream) metrics?.openStreams.dec();
      metrics?.count(finished, isStream ? null : elapsed);
      request.log.info({ ...finished, duration_ms: Math.round(elapsed), ip }, 'Request');
    });
  });
}
