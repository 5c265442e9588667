import type { OpenContext } from './handler.ts';

/** The address of a route of the browser app, for a link that leaves Picket. */
export function linkTo({ site, request }: OpenContext, route: string): string {
  // Without a public address the Host header has been checked to be loopback.
  return new URL(route, site.publicUrl ?? `${request.protocol}://${request.host}`).href;
}
