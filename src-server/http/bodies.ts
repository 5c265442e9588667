import type { FastifyInstance } from 'fastify';
import { LIMITS } from '../../src-shared/contract/limits.ts';
import { messageOf } from '../../src-shared/contract/errors.ts';
import { refusal } from '../../src-shared/contract/problem.ts';
import { nestsTooDeeply } from '../intake/json-values.ts';

/** How request bodies are read. */
export function registerBodies(server: FastifyInstance): void {
  server.removeAllContentTypeParsers();
  server.addContentTypeParser('application/octet-stream', (_request, payload, done) =>
    done(null, payload),
  );
  server.addContentTypeParser(
    'application/json',
    { parseAs: 'string' },
    async (_request: unknown, text: string): Promise<unknown> => parseJson(text),
  );
}

function parseJson(text: string): unknown {
  if (text.trim() === '') return undefined;
  if (nestsTooDeeply(text)) {
    throw refusal('too_large', `JSON may nest at most ${LIMITS.nesting} levels deep.`);
  }
  try {
    return JSON.parse(text);
  } catch (error) {
    throw refusal('invalid', `The body is not JSON: ${messageOf(error)}`);
  }
}
