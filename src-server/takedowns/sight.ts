/** What has become of an address. Only an answer that cannot be our own network's fault says "gone". */
import { getDomain, getPublicSuffix } from 'tldts';
import { Refusal } from '../../src-shared/contract/problem.ts';
import type { Sight } from '../../src-shared/takedowns/lifecycle.ts';
import { anyOf } from '../../src-shared/text/patterns.ts';
import { lookUp } from '../checks/dns.ts';
import type { Probe } from '../checks/probe.ts';
import { titleOf } from '../checks/web.ts';
import { isAddress } from '../hosts/host.ts';
import type { Attachment } from '../operations/mail/smtp.ts';
import { bareHost } from '../outbound/dialer.ts';
import { ANY_TLS } from '../outbound/handshake.ts';
import type { OutboundResponse } from '../outbound/outbound.ts';
import { silenceOf } from '../outbound/silence.ts';

export interface Seen {
  sight: Sight;
  detail: string;
  /** The address that this is said of. */
  url: string;
  addresses: string[];
  /** The page and its headers, if it answered. */
  files: Attachment[];
}

/** Phishing kits turn away anything that does not look like a victim's browser. */
const BROWSER =
  'Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36';
const MOST_BYTES = 2 * 1024 * 1024;

const SITE = anyOf('account', 'site', 'website', 'domain', 'page', 'blog');
const SUSPENDED = new RegExp(
  anyOf(
    `${SITE} (has been|is|was)? ?(suspended|deactivated|seized|taken down)`,
    /domain (name )?(is|may be) (parked|for sale)/,
    /domain has expired/,
    /suspected phishing/,
  ),
  'i',
);
const CHALLENGE =
  /just a moment|attention required|are you (a )?(human|robot)|checking your browser/i;
const ASKS_FOR_SOMETHING = /<input\b(?![^>]{0,300}type=["']?(hidden|search))/i;

export function judgePage(url: string, page: OutboundResponse): Pick<Seen, 'sight' | 'detail'> {
  const { status } = page;
  const [html, title] = [page.body.toString(), titleOf(page) ?? ''];
  const [first, last] = [url, page.url].map(
    (it) => getDomain(it, { allowPrivateDomains: true }) ?? bareHost(new URL(it)),
  );
  const detail = `Status ${status}${title && `, "${title}"`}${page.url === url ? '' : `, at ${page.url}`}`;
  // "Your account has been suspended" is also the commonest lure, and then comes with a form.
  const isNotice =
    SUSPENDED.test(html.slice(0, 20_000)) &&
    !/your account/i.test(html) &&
    !ASKS_FOR_SOMETHING.test(html);
  if (status === 451 || isNotice || /\/suspendedpage\.cgi/.test(page.url))
    return { sight: 'suspended', detail };
  if (first !== last || [401, 403, 429].includes(status) || CHALLENGE.test(title))
    return { sight: 'blocked', detail };
  if (status === 404 || status === 410) return { sight: 'gone', detail };
  return { sight: status < 400 ? 'live' : 'unknown', detail };
}

function filesOf(url: string, page: OutboundResponse): Attachment[] {
  const lines = Object.entries(page.headers).flatMap(([name, value = []]) =>
    [value].flat().map((it) => `${name}: ${it}`),
  );
  const headers = [`GET ${url}`, `Ended at ${page.url}`, `Status ${page.status}`, ...lines].join(
    '\n',
  );
  // As text, so that nobody opens the page itself by a double click.
  return [
    { filename: 'headers.txt', contentType: 'text/plain', content: Buffer.from(headers) },
    { filename: 'page.html.txt', contentType: 'text/plain', content: page.body },
  ];
}

async function resolve(probe: Probe, host: string): Promise<string[]> {
  if (isAddress(host)) return [host];
  const four = (await lookUp(probe, host, 'A')) ?? [];
  return four.length > 0 ? four : ((await lookUp(probe, host, 'AAAA')) ?? []);
}

/** A site that has only closed one of its two doors is not gone, so both schemes are tried. */
export async function lookAt(probe: Probe, url: string, userAgent: string): Promise<Seen> {
  const seen = await visit(probe, url, userAgent);
  if (seen.files.length > 0 || seen.addresses.length === 0) return seen;
  const other = url.replace(/^https?/i, (scheme) => (scheme.length === 5 ? 'http' : 'https'));
  const second = await visit(probe, other, userAgent);
  return second.files.length > 0 ? second : seen;
}

async function visit(probe: Probe, url: string, userAgent: string): Promise<Seen> {
  const host = bareHost(new URL(url));
  let addresses: string[] = [];
  const only = (sight: Sight, detail: string): Seen => ({
    sight,
    detail,
    url,
    addresses,
    files: [],
  });
  try {
    addresses = await resolve(probe, host);
    if (addresses.length === 0) {
      // A captive portal or a broken resolver knows no names at all.
      const control = await lookUp(probe, getPublicSuffix(host)?.split('.').at(-1) ?? '', 'NS');
      return control?.length
        ? only('gone', 'It is no longer in DNS')
        : only('unknown', 'DNS is not working here');
    }
    const page = await probe.outbound.request(url, {
      headers: {
        'user-agent': userAgent || BROWSER,
        accept: 'text/html,*/*',
        'accept-language': 'en',
      },
      tls: ANY_TLS,
      timeout: 2 * probe.timeout,
      maxBytes: MOST_BYTES,
      overLimit: 'cut',
    });
    return { ...judgePage(url, page), url, addresses, files: filesOf(url, page) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return only(
      silenceOf(error) === 'closed' && !isAddress(host) ? 'gone' : 'unknown',
      error.message,
    );
  }
}
