import type { FastifyInstance, FastifyRequest } from 'fastify';
import { refusal } from '../../../src-shared/contract/problem.ts';
import { pause, SECOND, systemClock } from '../../../src-shared/time/clock.ts';
import { bearerOf } from '../../http/authorise.ts';
import { digestOf } from '../../session/secrets.ts';
import { MIGRATIONS } from '../../storage/migrations/list.ts';
import type { World } from '../../world.ts';
import type { Metrics } from './metrics.ts';

export interface Monitoring {
  /** Aborts when the process has been told to stop, which may be before it stops serving. */
  draining?: AbortSignal;
  metrics?: Metrics | undefined;
}

const PROBES = ['/healthz', '/readyz', '/metrics'];
const DATABASE_PATIENCE = 3 * SECOND;

/** Balancers and scrapers come by address and over plain HTTP, and learn nothing of customers. */
export const isProbe = (request: FastifyRequest): boolean =>
  PROBES.includes(request.routeOptions.url ?? '');

export function registerProbes(
  server: FastifyInstance,
  world: World,
  { draining, metrics }: Monitoring,
): void {
  const options = { config: { rateLimit: false } } as const;
  let checking: Promise<string | null> | undefined;

  server.get('/healthz', options, () => ({ status: 'ok' }));

  server.get('/readyz', options, async () => {
    // Anyone may ask, so those who ask at once share one query.
    checking ??= whyNotReady(world).finally(() => (checking = undefined));
    const reason = draining?.aborted ? 'This process is stopping.' : await checking;
    if (reason) throw refusal('unreachable', reason);
    return { status: 'ready' };
  });

  server.get('/metrics', options, async (request, reply) => {
    if (!metrics) throw refusal('not_found', 'Metrics are off. Set PICKET_METRICS_TOKEN.');
    if (digestOf(bearerOf(request) ?? '') !== digestOf(metrics.token)) {
      throw refusal('unauthenticated', 'Send PICKET_METRICS_TOKEN as a bearer token.');
    }
    const text = await metrics.render();
    return reply.type(metrics.contentType).send(text);
  });
}

async function whyNotReady({ db }: World): Promise<string | null> {
  const away = 'The database is not answering.';
  const answered = new AbortController();
  const check = db.read
    .selectFrom('migrations')
    .select('version')
    .where('version', '>', MIGRATIONS.length)
    .executeTakeFirst()
    .then(
      (newer) => (newer ? 'A newer Picket has upgraded the database. Update this one.' : null),
      () => away,
    );
  const patience = pause(systemClock, DATABASE_PATIENCE, answered.signal).then(() => away);
  return Promise.race([check, patience]).finally(() => answered.abort());
}
