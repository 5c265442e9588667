import type { FastifyInstance } from 'fastify';
import { messageOf, systemCodeOf } from '../../src-shared/contract/errors.ts';
import { refusal } from '../../src-shared/contract/problem.ts';

export interface Address {
  host: string;
  port: number;
}

/** Starts listening, and gives the address at which this machine reaches the server. */
export async function listenOn(
  server: FastifyInstance,
  { host, port }: Address,
  scheme: 'http' | 'https' = 'http',
): Promise<string> {
  await server.listen({ port, host }).catch((error: unknown) => {
    throw refusal(
      'wrong_state',
      systemCodeOf(error) === 'EADDRINUSE'
        ? `Port ${port} is in use. Choose another, or 0 for a free one.`
        : `Cannot listen on ${host}, port ${port}: ${messageOf(error)}`,
    );
  });
  const name = host === '0.0.0.0' || host === '::' ? '127.0.0.1' : host;
  const bound = server.server.address();
  const boundPort = bound && typeof bound === 'object' ? bound.port : port;
  return `${scheme}://${name.includes(':') ? `[${name}]` : name}:${boundPort}`;
}
