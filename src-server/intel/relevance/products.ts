/** Whether what a scanner calls a product is what a catalogue does, and in an affected version. */
import { anyOf } from '../../../src-shared/text/patterns.ts';
import { squash } from '../../intake/one-line.ts';
import type { Affected } from '../records.ts';

export interface Detected {
  name: string;
  version: string | null;
}

/** What banners and nmap say, where the catalogues say something else. */
const OTHER_NAMES = new Map([
  ['apache', 'apachehttpserver'],
  ['apachehttpd', 'apachehttpserver'],
  ['apachecoyote', 'apachetomcat'],
  ['apachetomcatcoyotejspengine', 'apachetomcat'],
  ['iis', 'microsoftinternetinformationservices'],
  ['microsoftiis', 'microsoftinternetinformationservices'],
  ['microsoftiishttpd', 'microsoftinternetinformationservices'],
  ['microsoftexchange', 'microsoftexchangeserver'],
  ['microsoftexchangesmtpd', 'microsoftexchangeserver'],
  ['eximsmtpd', 'exim'],
  ['sambasmbd', 'samba'],
]);

/** These name a kind of thing, or stand for hundreds of CVEs that no banner can tell apart. */
const TOO_GENERAL = new RegExp(
  anyOf(
    /^((microsoft)?windows|(linux)?kernel|android|java|office)$/,
    /^(multiple\w*|core|(http|web)?server|routers?|firewalls?|gateway|framework|cms)$/,
  ),
);

export function productKey({ name }: Detected): string {
  const key = squash(name);
  return OTHER_NAMES.get(key) ?? key;
}

/** The keys that a catalogue's product answers to. One entry may name several, with "and". */
export function catalogueKeys(vendor: string, product: string): string[] {
  const plain = product.replace(/\([^()]*\)/g, '');
  const parts = [plain, ...plain.split(/,| and /)].map(squash).filter(Boolean);
  const keys = parts.flatMap((part) =>
    part === 'core' ? [squash(vendor)] : [part, squash(vendor) + part],
  );
  return [...new Set(keys)].filter((key) => key.length > 2 && !TOO_GENERAL.test(key));
}

/** From a list such as `Apache/2.4.49 (Unix), PHP:7.4, jquery 3.5.1`. */
export const productsIn = (list: string): Detected[] =>
  list
    .replace(/\([^()]*\)/g, '')
    .split(/,| · |(?<=\/[\d.]{1,20}\w{0,5}) +/)
    .map((label) => {
      const [, name = label, version = null] =
        /^(.+?)[/: _]v?(\d+\.[\w.-]*)/.exec(label.trim()) ?? [];
      return { name: name.trim(), version };
    })
    .filter(({ name }) => name !== '');

const VERSION = /^\d+(\.\d+)*([-.]?[a-z]{1,2}\d*)?$/i;
const ORDER = new Intl.Collator('en', { numeric: true });

const compare = (one: string, other: string): number =>
  ORDER.compare(one.replace(/(\.0)+$/, ''), other.replace(/(\.0)+$/, ''));

function isWithin(
  version: string,
  { from, to, from_included, to_included }: Affected,
): boolean | null {
  if ((from ?? to) === null || [from, to].some((end) => end !== null && !VERSION.test(end)))
    return null;
  // A banner's 2.4 may be any 2.4.x.
  if ([from, to].some((end) => end?.startsWith(`${version}.`))) return null;
  const isAfterStart = from === null || compare(version, from) > (from_included ? -1 : 0);
  return isAfterStart && (to === null || compare(version, to) < (to_included ? 1 : 0));
}

/** Null where the version or the affected ranges are not known well enough to say. */
export function isAffected(detected: Detected, affected: Affected[]): boolean | null {
  const [version = ''] = detected.version?.split(' ') ?? [];
  const key = productKey(detected);
  const ranges = affected.filter(({ vendor, product }) =>
    catalogueKeys(vendor, product).includes(key),
  );
  if (!VERSION.test(version) || ranges.length === 0) return null;
  const verdicts = ranges.map((range) => isWithin(version, range));
  return verdicts.includes(true) || (verdicts.includes(null) ? null : false);
}
