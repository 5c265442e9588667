import { Readable } from 'node:stream';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Call } from '../../src-shared/contract/call.ts';
import { calls } from '../../src-shared/contract/calls.ts';
import { refusal } from '../../src-shared/contract/problem.ts';
import { MINUTE } from '../../src-shared/time/clock.ts';
import type { World } from '../world.ts';
import { authorise } from './authorise.ts';
import { type AnyHandler, handlerLoaders } from './handlers.ts';
import { routeOf } from './route-of.ts';
import type { Site } from './site.ts';

/** Turns the table of calls into routes, each behind its permission. */
export function registerCalls(server: FastifyInstance, world: World, site: Site): void {
  const contexts = new WeakMap<FastifyRequest, () => Promise<unknown>>();

  for (const [name, call] of Object.entries<Call>(calls)) {
    const load = handlerLoaders.get(name);
    if (!load) throw new Error(`The call ${name} has no handler.`);
    let handler: AnyHandler | undefined;
    const { permission, requestsPerMinute: max } = call;
    server.route({
      ...routeOf(name, call),
      config: max
        ? { rateLimit: { max, timeWindow: MINUTE, keyGenerator: (request) => request.ip } }
        : {},
      async preParsing(request, reply) {
        reply.header('cache-control', 'no-store');
        const open = { world, site, request, reply, sql: world.db.read };
        const context = await authorise(open, permission);
        // A client could hold its body back until after its rights had been taken away.
        const isHeldBack =
          !request.raw.complete && call.body !== undefined && call.body !== 'bytes';
        contexts.set(request, async () => (isHeldBack ? authorise(open, permission) : context));
        if ('actor' in context) {
          const org_id = 'orgId' in context ? context.orgId : undefined;
          request.log = request.log.child({ user_id: context.actor.user.id, org_id });
        }
      },
      async preValidation(request) {
        const sentBytes = request.body instanceof Readable;
        if (request.body !== undefined && sentBytes !== (call.body === 'bytes')) {
          const type = call.body === 'bytes' ? 'application/octet-stream' : 'application/json';
          throw refusal('invalid', `Send this call's body as ${type}.`);
        }
        request.body ??= call.body === 'bytes' ? Readable.from([]) : {};
      },
      async handler(request, reply) {
        const { params, query, body } = request;
        const input = { params, query, body };
        handler ??= await load();
        const context = await contexts.get(request)?.();
        const result: unknown = await Reflect.apply(handler, null, [context, input]);
        return call.reply === 'stream' ? reply : result;
      },
    });
  }
}
