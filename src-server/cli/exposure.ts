import { isLoopbackName } from '../../src-shared/client/server-url.ts';
import type { Exposure } from '../http/server.ts';
import { parseRange } from '../outbound/guard.ts';
import { UsageError } from './output.ts';

export interface ExposureOptions {
  host: string;
  publicUrl?: string;
  tlsCert?: string;
  tlsKey?: string;
  trustProxy?: string;
}

/** How other machines reach the server. No combination lets a password cross a network in clear. */
export function exposureOf(options: ExposureOptions): Exposure {
  const { host, tlsCert: cert, tlsKey: key } = options;
  if (!cert !== !key) throw new UsageError('--tls-cert and --tls-key go together.');
  const tls = cert && key ? { cert, key } : undefined;
  const trustProxy = options.trustProxy?.split(',').map(proxyRange);
  const url = options.publicUrl ? new URL(options.publicUrl) : undefined;

  if (url && url.href !== `${url.origin}/`) {
    throw new UsageError(`--public-url takes no path: Picket must be at the root of ${url.origin}`);
  }
  const isShared = !isLoopbackName(host) || (url !== undefined && !isLoopbackName(url.hostname));
  if (isShared && !tls && !trustProxy) {
    throw new UsageError(
      'Other machines must reach Picket over TLS. Add --tls-cert and --tls-key, or --trust-proxy ' +
        'with the address of the reverse proxy that ends TLS.',
    );
  }
  if ((isShared || trustProxy) && !url) {
    throw new UsageError('Add --public-url: the https:// address that people will use.');
  }
  if ((isShared || tls || trustProxy) && url?.protocol === 'http:') {
    throw new UsageError('--public-url must start with https://');
  }
  return { tls, trustProxy, publicUrl: url?.origin };
}

function proxyRange(text: string): string {
  const range = parseRange(text);
  if (!range) throw new UsageError(`--trust-proxy takes addresses or ranges, and not "${text}".`);
  if (!range.endsWith('/0')) return range;
  throw new UsageError('--trust-proxy must name the proxy. Else any client can forge its address.');
}
