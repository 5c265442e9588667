import { X509Certificate } from 'node:crypto';
import type { Socket } from 'node:net';
import { invalidField } from '../../../src-shared/contract/problem.ts';
import type { NetworkChange } from '../../../src-shared/operations/server-settings.ts';
import { SECOND } from '../../../src-shared/time/clock.ts';
import { bareHost, type Destination, portOf } from '../../outbound/dialer.ts';
import { parseRange } from '../../outbound/guard.ts';
import { flag, type Row } from '../../storage/rows.ts';
import { outboundSettingsOf } from '../../workspace/settings.ts';
import type { World } from '../../world.ts';
import type { Keyring } from '../keys/keyring.ts';
import { commonName, readAuthorities } from './authorities.ts';
import { passwordToStore } from './passwords.ts';

type Workspace = Row<'workspace'>;

const TRIAL_TIMEOUT = 10 * SECOND;
/** The widest private blocks are 10.0.0.0/8 and fc00::/7. */
const SHORTEST_PREFIX = { ipv4: 8, ipv6: 7 };

/** The columns that this change would set. */
export function networkColumns(
  keyring: Keyring,
  stored: Workspace,
  { internet_access, allowed_ranges, proxy, certificate_authorities: pem }: NetworkChange,
): Partial<Workspace> {
  const columns: Partial<Workspace> = {};
  if (internet_access !== undefined) columns.internet_access = flag(internet_access);
  if (allowed_ranges) {
    columns.allowed_ranges = JSON.stringify([...new Set(allowed_ranges.map(allowedRange))]);
  }
  if (pem !== undefined) {
    columns.certificate_authorities = readAuthorities(pem).map(String).join('') || null;
  }
  if (proxy) {
    const server = proxy.url ? new URL(proxy.url).origin : null;
    columns.proxy_url = server;
    columns.proxy_username = (server && proxy.username) || null;
    columns.proxy_skips_allowed = flag(proxy.skips_allowed_ranges);
    columns.sealed_proxy_password = passwordToStore(
      keyring,
      { server, username: proxy.username, password: proxy.password },
      {
        server: stored.proxy_url,
        username: stored.proxy_username,
        sealed: stored.sealed_proxy_password,
      },
    );
  }
  return columns;
}

function allowedRange(text: string): string {
  const range = parseRange(text);
  if (!range) {
    throw invalidField(
      'allowed_ranges',
      `"${text}" is not an address or a range like 10.2.0.0/16.`,
    );
  }
  const shortest = SHORTEST_PREFIX[range.includes(':') ? 'ipv6' : 'ipv4'];
  if (Number(range.split('/')[1]) >= shortest) return range;
  throw invalidField('allowed_ranges', `${text} is too wide. The widest range is a /${shortest}.`);
}

/** A bare host is tried as a browser would; one with a port may speak anything, so without TLS. */
export function destinationOf(address: string): Pick<Destination, 'host' | 'port' | 'tls'> {
  const scheme = address.includes('://')
    ? ''
    : /:(?!443$)\d+$/.test(address)
      ? 'http://'
      : 'https://';
  const url = URL.parse(scheme + address);
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:') {
    throw invalidField('address', 'Enter an address to try: a URL, a host, or host:port.');
  }
  return {
    host: bareHost(url),
    port: portOf(url),
    tls: url.protocol === 'https:' ? {} : undefined,
  };
}

/** Connects under settings that need not be the stored ones, and says how it got there. */
export async function tryConnecting(
  { outbound, keyring }: World,
  workspace: Workspace,
  destination: Pick<Destination, 'host' | 'port' | 'tls'>,
): Promise<string> {
  let route = '';
  const socket = await outbound.under(outboundSettingsOf(workspace, keyring)).dial({
    ...destination,
    signal: AbortSignal.timeout(TRIAL_TIMEOUT),
    onRoute(address, proxy) {
      const at = address === destination.host ? '' : ` at ${address}`;
      route = `${at}, ${proxy ? `through the proxy ${proxy.host}` : 'without a proxy'}`;
    },
  });
  const issuer = issuerOf(socket);
  socket.destroy();
  const trust = issuer ? ` Its certificate, from ${issuer}, is trusted.` : '';
  return `Connected to ${destination.host}:${destination.port}${route}.${trust}`;
}

function issuerOf(socket: Socket): string | null {
  if (!('getPeerX509Certificate' in socket)) return null;
  const read = socket.getPeerX509Certificate;
  const certificate: unknown = typeof read === 'function' && read.call(socket);
  return certificate instanceof X509Certificate ? commonName(certificate.issuer) : null;
}
