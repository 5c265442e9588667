import { Readable } from 'node:stream';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { z } from 'zod';
import type { Call } from '../../src-shared/contract/call.ts';
import { loadCall } from '../../src-shared/contract/calls.ts';
import { type Outline, OUTLINES } from '../../src-shared/contract/outlines.ts';
import { parseOrRefuse, Problem, refusal } from '../../src-shared/contract/problem.ts';
import { MINUTE } from '../../src-shared/time/clock.ts';
import type { World } from '../world.ts';
import { authorise } from './authorise.ts';
import { HANDLERS } from './handlers.ts';
import { routeOf, type Schemas, schemasOf } from './route-of.ts';
import type { Site } from './site.ts';

type AnyHandler = (...parts: never[]) => Promise<unknown>;

interface Loaded {
  call: Call;
  schemas: Schemas;
  handler: AnyHandler;
}

async function load(name: string, { group }: Outline): Promise<Loaded> {
  const call = await loadCall(name);
  const handlers: Partial<Record<string, AnyHandler>> = await HANDLERS[group]();
  const handler = handlers[name];
  if (!handler) throw new Error(`The call ${name} has no handler.`);
  return { call, schemas: schemasOf(call), handler };
}

/** Checks a request's parts, and leaves them as the schemas have read them. */
function validate(request: FastifyRequest, { call, schemas }: Loaded): void {
  const sentBytes = request.body instanceof Readable;
  if (request.body !== undefined && sentBytes !== (call.body === 'bytes')) {
    const type = call.body === 'bytes' ? 'application/octet-stream' : 'application/json';
    throw refusal('invalid', `Send this call's body as ${type}.`);
  }
  request.body ??= call.body === 'bytes' ? Readable.from([]) : {};
  if (schemas.params) request.params = parseOrRefuse(schemas.params, request.params);
  if (schemas.body) request.body = parseOrRefuse(schemas.body, request.body);
  request.query = parseOrRefuse(schemas.querystring, request.query);
}

/** Turns the calls into routes, each behind its permission. The rest of one is loaded on first use. */
export function registerCalls(server: FastifyInstance, world: World, site: Site): void {
  const admitted = new WeakMap<FastifyRequest, () => Promise<unknown>>();

  for (const [name, outline] of Object.entries(OUTLINES)) {
    const { permission, requestsPerMinute: max } = outline;
    let loaded: Loaded | undefined;
    server.route({
      ...routeOf(outline),
      config: max
        ? { rateLimit: { max, timeWindow: MINUTE, keyGenerator: (request) => request.ip } }
        : {},
      async preParsing(request, reply) {
        reply.header('cache-control', 'no-store');
        const open = { world, site, request, reply, sql: world.db.read };
        const context = await authorise(open, permission);
        if ('actor' in context) {
          const org_id = 'orgId' in context ? context.orgId : undefined;
          request.log = request.log.child({ user_id: context.actor.user.id, org_id });
        }
        const isWhole = request.raw.complete;
        const ready = (loaded ??= await load(name, outline));
        // A client could hold its body back until after its rights had been taken away.
        const isHeldBack = !isWhole && ready.schemas.body !== undefined;
        admitted.set(request, async () => {
          validate(request, ready);
          const { params, query, body } = request;
          const allowed = isHeldBack ? await authorise(open, permission) : context;
          const input = { params, query, body };
          const result: unknown = await Reflect.apply(ready.handler, null, [allowed, input]);
          return ready.call.reply === 'stream' ? reply : result;
        });
      },
      handler: async (request) => admitted.get(request)?.(),
      // A field that the call does not declare never leaves.
      async preSerialization(_request, { statusCode }, payload) {
        const schema = statusCode >= 400 ? Problem : loaded?.schemas.response[statusCode];
        return schema ? z.encode<z.ZodType>(schema, payload) : payload;
      },
    });
  }
}
