import type { RouteOptions } from 'fastify';
import { z } from 'zod';
import type { Call } from '../../src-shared/contract/call.ts';
import { Problem } from '../../src-shared/contract/problem.ts';
import { OrgInQuery } from './authorise.ts';

const NoQuery = z.object({});

/** Where a call is, in Fastify's terms. The server and its description both go by this file. */
export const routeOf = ({
  method,
  path,
}: Pick<Call, 'method' | 'path'>): Pick<RouteOptions, 'method' | 'url' | 'exposeHeadRoute'> => ({
  method,
  url: path.replace(/\{(\w+)\}/g, ':$1'),
  exposeHeadRoute: false,
});

export interface Schemas {
  params?: z.ZodType;
  querystring: z.ZodType;
  body?: z.ZodType;
  /** By status, or by its hundred as in `4xx`. */
  response: Partial<Record<string, z.ZodType>>;
}

export function schemasOf({ permission, params, query, body, reply, accepted }: Call): Schemas {
  return {
    ...(params && { params }),
    querystring:
      'menu' in permission ? (query?.extend(OrgInQuery.shape) ?? OrgInQuery) : (query ?? NoQuery),
    ...(body && body !== 'bytes' && { body }),
    response: {
      ...(reply !== 'stream' && { 200: reply }),
      ...(accepted && { 202: accepted }),
      '4xx': Problem,
      '5xx': Problem,
    },
  };
}
