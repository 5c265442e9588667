import swagger from '@fastify/swagger';
import fastify, { type FastifySchema } from 'fastify';
import {
  jsonSchemaTransform,
  jsonSchemaTransformObject,
  serializerCompiler,
  validatorCompiler,
} from 'fastify-type-provider-zod';
import type { Call } from '../../src-shared/contract/call.ts';
import { loadAllCalls } from '../../src-shared/contract/calls.ts';
import { VERSION } from '../process/package.ts';
import { routeOf, schemasOf } from './route-of.ts';

const BINARY = { type: 'string', format: 'binary' };

const wordsOn = (name: string, { summary, permission }: Call): FastifySchema => ({
  operationId: name,
  summary,
  description: `Permission: ${permission.kind}${'menu' in permission ? ` ${permission.menu}` : ''}.`,
  ...(permission.kind === 'anyone' && { security: [] }),
});

/** The API's description. It comes from a server that never listens, so the real one starts without it. */
export async function describeApi(): Promise<object> {
  const server = fastify()
    .setValidatorCompiler(validatorCompiler)
    .setSerializerCompiler(serializerCompiler);
  const callByName = await loadAllCalls();
  await server.register(swagger, {
    openapi: {
      openapi: '3.1.0',
      info: { title: 'Picket', version: VERSION },
      components: { securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
      security: [{ token: [] }],
    },
    transform(route) {
      const call = callByName[route.schema?.operationId ?? ''];
      if (!call) return { url: route.url, schema: { hide: true } };
      const { schema, url } = jsonSchemaTransform(route);
      const responses = typeof schema.response === 'object' ? schema.response : {};
      const stream = { description: call.summary, content: { '*/*': { schema: BINARY } } };
      return {
        url,
        schema: {
          ...schema,
          ...(call.body === 'bytes' && { consumes: ['application/octet-stream'], body: BINARY }),
          ...(call.reply === 'stream' && { response: { ...responses, 200: stream } }),
        },
      };
    },
    transformObject: jsonSchemaTransformObject,
  });
  for (const [name, call] of Object.entries(callByName))
    server.route({
      ...routeOf(call),
      schema: { ...wordsOn(name, call), ...schemasOf(call) },
      handler() {},
    });
  await server.ready();
  return server.swagger();
}
