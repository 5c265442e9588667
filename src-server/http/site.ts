import type { FastifyRequest } from 'fastify';
import { isLoopbackName } from '../../src-shared/client/server-url.ts';
import { refusal } from '../../src-shared/contract/problem.ts';
import type { Owner } from '../workspace/folder.ts';

/** Facts about this running server. */
export interface Site {
  workspaceId: string;
  secrets: Omit<Owner, 'url'>;
  /** The address that other machines use, where there is one. */
  publicUrl?: string | undefined;
  /** Aborts when the server starts to close. */
  closing: AbortSignal;
}

/** Refuses a request that a web page made through DNS rebinding, or from another origin. */
export function checkHostAndOrigin(site: Site, request: FastifyRequest): void {
  const publicUrl = site.publicUrl ? new URL(site.publicUrl) : null;
  const hostname = request.hostname.toLowerCase();
  if (!isLoopbackName(hostname) && hostname !== publicUrl?.hostname) {
    throw refusal('forbidden', 'This server does not answer to that name. See --public-url.');
  }
  const { origin } = request.headers;
  const own = `${request.protocol}://${request.host}`;
  if (origin && origin !== own && origin !== publicUrl?.origin) {
    throw refusal('forbidden', 'Requests from other origins are refused.');
  }
}
