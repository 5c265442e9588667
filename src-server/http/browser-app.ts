import { existsSync } from 'node:fs';
import type { FastifyInstance } from 'fastify';
import { refusal } from '../../src-shared/contract/problem.ts';
import { RENDERER_FOLDER } from '../process/package.ts';

/** Serves the renderer to browsers. Any path that is not a file or a call is one of its routes. */
export function registerBrowserApp(server: FastifyInstance): void {
  server.setNotFoundHandler(async (request, reply) => {
    const [path = ''] = request.url.split('?');
    const missing = (): Error =>
      refusal('not_found', `There is no ${request.method} ${path}. See /api/openapi.json.`);
    if (!['GET', 'HEAD'].includes(request.method) || /^\/api(\/|$)/.test(path)) throw missing();
    if (!existsSync(RENDERER_FOLDER))
      throw refusal('not_found', 'The browser app is not built. Run npm run build.');
    // The desktop app has its own copy of these files, and starts sooner without this.
    const { default: send } = await import('@fastify/send');
    const file = /^\/static(\/|$)/.test(path) ? path : '/index.html';
    const answer = await send(request.raw, file, { root: RENDERER_FOLDER, index: false });
    if (answer.type !== 'file') throw missing();
    return reply.code(answer.statusCode).headers(answer.headers).send(answer.stream);
  });
}
