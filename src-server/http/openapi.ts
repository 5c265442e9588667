import swagger from '@fastify/swagger';
import type { FastifyInstance } from 'fastify';
import { jsonSchemaTransform, jsonSchemaTransformObject } from 'fastify-type-provider-zod';
import type { Call } from '../../src-shared/contract/call.ts';
import { calls } from '../../src-shared/contract/calls.ts';
import { VERSION } from '../process/package.ts';

const BINARY = { type: 'string', format: 'binary' };

/** Serves the API's description. It must be registered before the calls that it describes. */
export async function registerOpenApi(server: FastifyInstance): Promise<void> {
  const callByName: Record<string, Call> = calls;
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
  server.get('/api/openapi.json', () => server.swagger());
}
