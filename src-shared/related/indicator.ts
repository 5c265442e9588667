import { printValue } from '../query/print.ts';
import { refang } from '../text/evidence.ts';

/** Something that an analyst has pasted, with the query that finds it. */
export interface Indicator {
  kind: 'incident' | 'CVE' | 'address' | 'network' | 'host' | 'URL' | 'e-mail address' | 'hash';
  value: string;
  query: string;
}

const IPV4 = /^((25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)(\.(?!$)|$)){4}$/;
const DOMAIN = /^([a-z0-9_-]{1,63}\.)+([a-z]{2,63}|xn--[a-z0-9-]+)$/;

function parseUrl(text: string): URL | null {
  try {
    return new URL(text);
  } catch {
    return null;
  }
}

const isIpv6 = (text: string): boolean =>
  text.includes(':') && parseUrl(`http://[${text}]`) !== null;

/** The indicator of a host as it is stored: an address, or a name in ASCII. */
export function indicatorOfHost(host: string): Indicator {
  return IPV4.test(host) || isIpv6(host)
    ? { kind: 'address', value: host, query: `ip:${printValue(host)}` }
    : { kind: 'host', value: host, query: `host:${printValue(host)}` };
}

export const indicatorOfCve = (cve: string): Indicator => ({
  kind: 'CVE',
  value: cve,
  query: `cve:${cve}`,
});

/** A phrase, which is looked for in all of a record's text. */
const phrase = (text: string): string => `"${text.replace(/["\\*]/g, '\\$&')}"`;

/** What some text could be, the most exact first. It may be defanged, quoted or end a sentence. */
export function indicatorsIn(typed: string): Indicator[] {
  const text = refang(typed.trim().replace(/^["'<“‘]+|["'>”’,;.]+$/g, '')).replace(
    /\s?[[({](@|at)[\])}]\s?/i,
    '@',
  );
  if (/\s/.test(text)) return [];
  const [, number] = /^(?:inc-?|#)(\d{1,9})$/i.exec(text) ?? [];
  if (number)
    return [{ kind: 'incident', value: `INC-${Number(number)}`, query: `id:${Number(number)}` }];
  if (/^cve[-–‑]\d{4}[-–‑]\d{4,}$/i.test(text)) {
    return [indicatorOfCve(text.toUpperCase().replace(/[–‑]/g, '-'))];
  }
  const value = text.toLowerCase();
  if (/^([0-9a-f]{32}|[0-9a-f]{40}|[0-9a-f]{64})$/.test(value))
    return [{ kind: 'hash', value, query: value }];
  if (/^[^@/:]+@[^@/:]+\.[^@/:]+$/.test(value))
    return [{ kind: 'e-mail address', value, query: phrase(value) }];
  if (isIpv6(value)) return [indicatorOfHost(value)];
  const [, network = '', bits] = /^([^/]+)\/(\d{1,3})$/.exec(value) ?? [];
  if ((IPV4.test(network) && Number(bits) <= 32) || (isIpv6(network) && Number(bits) <= 128)) {
    return [{ kind: 'network', value, query: `ip:${value}` }];
  }
  return ofUrl(text);
}

function ofUrl(text: string): Indicator[] {
  const hasScheme = /^[a-z][a-z0-9+.-]*:\/\//i.test(text);
  const [, authority = '', rest = ''] =
    /^(?:[a-z][a-z0-9+.-]*:\/\/)?([^/?#]*)(.*)$/i.exec(text) ?? [];
  const url = parseUrl(`http://${authority}`);
  const host = url?.hostname.replace(/^\[|\]$/g, '') ?? '';
  // The URL standard would read 1.2.3 as some other address.
  const isAddress = (IPV4.test(host) && authority.includes(host)) || isIpv6(host);
  if (!url || !(isAddress || DOMAIN.test(host))) return [];
  if (rest.length <= 1) return [indicatorOfHost(host)];
  const place = `${url.hostname}${/:\d+$/.exec(authority)?.[0] ?? ''}${rest}`;
  const value = hasScheme ? text : place;
  return [{ kind: 'URL', value, query: phrase(place) }, indicatorOfHost(host)];
}

export const listPath = (list: 'incidents' | 'events', q: string): string =>
  `/${list}?${new URLSearchParams({ q }).toString()}`;
