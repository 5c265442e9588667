import { existsSync } from 'node:fs';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { refusal } from '../../src-shared/contract/problem.ts';
import { RENDERER_FOLDER } from '../process/package.ts';

const pathOf = ({ url }: FastifyRequest): string => url.split('?')[0] ?? '';

function refuseAsUnknown(request: FastifyRequest): never {
  const asked = `${request.method} ${pathOf(request)}`;
  throw refusal('not_found', `There is no ${asked}. See /api/openapi.json.`);
}

/** Serves the renderer to browsers. Any path that is not a file or a call is one of its routes. */
export function registerBrowserApp(server: FastifyInstance): void {
  server.setNotFoundHandler(refuseAsUnknown);
  server.get('/*', async (request, reply) => {
    const path = pathOf(request);
    if (/^\/api(\/|$)/.test(path)) refuseAsUnknown(request);
    if (!existsSync(RENDERER_FOLDER))
      throw refusal('not_found', 'The browser app is not built. Run npm run build.');
    // The desktop app has its own copy of these files, and starts sooner without this.
    const { default: send } = await import('@fastify/send');
    const file = /^\/static(\/|$)/.test(path) ? path : '/index.html';
    const answer = await send(request.raw, file, { root: RENDERER_FOLDER, index: false });
    if (answer.type === 'error' && answer.statusCode >= 500) throw answer.metadata.error;
    if (answer.type === 'directory' || [400, 403, 404].includes(answer.statusCode))
      refuseAsUnknown(request);
    return reply.code(answer.statusCode).headers(answer.headers).send(answer.stream);
  });
}
