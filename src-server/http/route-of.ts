import type { RouteOptions } from 'fastify';
import { z } from 'zod';
import type { Call } from '../../src-shared/contract/call.ts';
import { Problem } from '../../src-shared/contract/problem.ts';
import { OrgInQuery } from './authorise.ts';

const NoQuery = z.object({});

type Route = Pick<RouteOptions, 'method' | 'url' | 'exposeHeadRoute' | 'schema'>;

/** A call in Fastify's terms, for the server and for its description alike. */
export function routeOf(name: string, call: Call): Route {
  const { permission, query } = call;
  const inOrganisation = 'menu' in permission;
  return {
    method: call.method,
    url: call.path.replace(/\{(\w+)\}/g, ':$1'),
    exposeHeadRoute: false,
    schema: {
      operationId: name,
      summary: call.summary,
      description: `Permission: ${permission.kind}${inOrganisation ? ` ${permission.menu}` : ''}.`,
      ...(permission.kind === 'anyone' && { security: [] }),
      ...(call.params && { params: call.params }),
      querystring: inOrganisation
        ? (query?.extend(OrgInQuery.shape) ?? OrgInQuery)
        : (query ?? NoQuery),
      ...(call.body && call.body !== 'bytes' && { body: call.body }),
      response: {
        ...(call.reply !== 'stream' && { 200: call.reply }),
        ...(call.accepted && { 202: call.accepted }),
        '4xx': Problem,
        '5xx': Problem,
      },
    },
  };
}
