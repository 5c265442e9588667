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
  /** The reverse proxies whose X-Forwarded headers are believed. */
  trustProxy?: string[] | undefined;
  /** Aborts when the server starts to close. */
  closing: AbortSignal;
}

/** Behind a proxy, refuses what came round it, or came through it without TLS. */
export function checkTransport(site: Site, request: FastifyRequest): void {
  if (!site.trustProxy || request.protocol === 'https') return;
  if (isLoopbackName(request.ip.replace(/^::ffff:/, ''))) return;
  throw refusal(
    'forbidden',
    `Use ${site.publicUrl}. A proxy must be named by --trust-proxy, and send X-Forwarded-Proto.`,
  );
}

/** Refuses a request that a web page made through DNS rebinding, or from another origin. */
export function checkHostAndOrigin(site: Site, request: FastifyRequest): void {
  const publicUrl = site.publicUrl ? new URL(site.publicUrl) : null;
  const hostname = request.hostname.toLowerCase();
  if (!isLoopbackName(hostname) && hostname !== publicUrl?.hostname) {
    throw refusal('forbidden', 'This server does not answer to that name. See --public-url.');
  }
  // An identity provider's page posts here. The route reads no cookie, and a one-time state guards it.
  if (request.routeOptions.url === '/api/v2/sso/:org_id/callback') return;
  const { origin } = request.headers;
  const own = `${request.protocol}://${request.host}`;
  if (origin && origin !== own && origin !== publicUrl?.origin) {
    throw refusal('forbidden', 'Requests from other origins are refused.');
  }
}
