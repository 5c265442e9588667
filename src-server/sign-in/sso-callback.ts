import type { FastifyInstance } from 'fastify';
import { parseOrRefuse, Refusal } from '../../src-shared/contract/problem.ts';
import { InOrganisation } from '../../src-shared/organisations/organisation.ts';
import { MINUTE } from '../../src-shared/time/clock.ts';
import type { Site } from '../http/site.ts';
import type { World } from '../world.ts';

const MOST_BYTES = 512 * 1024;

/** The routes that an identity provider uses. They take forms and give pages, so they are not calls. */
export async function registerSsoCallback(
  server: FastifyInstance,
  world: World,
  site: Site,
): Promise<void> {
  await server.register(async (routes) => {
    routes.addContentTypeParser(
      'application/x-www-form-urlencoded',
      { parseAs: 'string', bodyLimit: MOST_BYTES },
      async (_request: unknown, form: string) => new URLSearchParams(form),
    );

    routes.route({
      method: ['GET', 'POST'],
      url: '/api/v2/sso/:org_id/callback',
      exposeHeadRoute: false,
      config: {
        rateLimit: { max: 120, timeWindow: MINUTE, keyGenerator: (request) => request.ip },
      },
      async handler(request, reply) {
        const { org_id } = parseOrRefuse(InOrganisation, request.params);
        const { body, url } = request;
        const answer =
          body instanceof URLSearchParams ? body : new URL(url, 'http://localhost').searchParams;
        reply.header('cache-control', 'no-store');
        const { answerTrip } = await import('./sso-trips.ts');
        try {
          return await reply.redirect(await answerTrip(world, org_id, answer), 303);
        } catch (error) {
          if (!(error instanceof Refusal)) throw error;
          return reply.code(error.status).type('text/plain; charset=utf-8').send(error.message);
        }
      },
    });

    // It follows from the id alone, so it can be given to a provider before anything is saved.
    routes.get('/api/v2/sso/:org_id/metadata', async (request, reply) => {
      const { org_id } = parseOrRefuse(InOrganisation, request.params);
      const { callbackUrlOf } = await import('./sso-configuration.ts');
      const callbackUrl = callbackUrlOf(
        { world, site, request, reply, sql: world.db.read, now: world.clock.now() },
        org_id,
      );
      const { samlMetadata } = await import('./saml.ts');
      return reply.type('application/samlmetadata+xml').send(samlMetadata(org_id, callbackUrl));
    });
  });
}
