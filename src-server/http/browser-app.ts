import { existsSync } from 'node:fs';
import staticFiles from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import { refusal } from '../../src-shared/contract/problem.ts';
import { RENDERER_FOLDER } from '../process/package.ts';

/** Serves the renderer to browsers. Any path that is not a file or a call is one of its routes. */
export async function registerBrowserApp(server: FastifyInstance): Promise<void> {
  const built = existsSync(RENDERER_FOLDER);
  if (built) await server.register(staticFiles, { root: RENDERER_FOLDER });
  server.setNotFoundHandler((request, reply) => {
    const [path = ''] = request.url.split('?');
    if (request.method !== 'GET' || /^\/(api|static)(\/|$)/.test(path)) {
      throw refusal('not_found', `There is no ${request.method} ${path}. See /api/openapi.json.`);
    }
    if (!built) throw refusal('not_found', 'The browser app is not built. Run npm run build.');
    return reply.sendFile('index.html');
  });
}
