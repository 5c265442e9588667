/** Turns an English sentence into a query by fixed rules, so that one sentence always means one thing. */
import { MODULE_NAMES, ModuleKey } from '../events/modules.ts';

export interface SpokenSearch {
  list: 'incidents' | 'events';
  query: string;
}

const NUMBERS = `zero one two three four five six seven eight nine ten eleven twelve thirteen
  fourteen fifteen sixteen seventeen eighteen nineteen twenty`.split(/\s+/);
const TENS: Partial<Record<string, number>> = { thirty: 30, forty: 40, sixty: 60, ninety: 90 };
const UNITS: Partial<Record<string, string>> = {
  minute: 'm',
  hour: 'h',
  day: 'd',
  week: 'w',
  month: 'mo',
  year: 'y',
};

const FILLERS = new Set(
  `a about all an and any are at by can every everything find for from get give have i in is list
  look me my of on or our please search see show since that the there to up us want what which with you
  alert alerts event events finding findings incident incidents issue issues created opened`.split(
    /\s+/,
  ),
);

type Rule = [phrase: string, term: (...groups: string[]) => string, only?: 'incidents'];

const moduleRule = (key: ModuleKey): Rule => {
  const names = [MODULE_NAMES[key].toLowerCase(), key].map(
    (name) => `${name.replace(/[^a-z]+/g, '[ /-]').replace(/s$/, '')}s?`,
  );
  return [names.join('|'), () => `module:${key}`];
};

/** The first rule to match a phrase has it. */
const RULES: Rule[] = [
  ['cve[ -]?(\\d{4})[ -](\\d{4,})', (year, number) => `cve:CVE-${year}-${number}`],
  ['(\\d{1,3}(?:\\.\\d{1,3}){3}(?:/\\d\\d?)?)', (address) => `ip:${address}`],
  ['((?:[a-z\\d-]+\\.)+[a-z]{2,})', (host) => `host:${host},*.${host}`],
  ['(?:inc|incident)(?: number)?[ -](\\d+)', (number) => `id:${number}`, 'incidents'],
  ['port (\\d{1,5})', (port) => `port:${port}`],
  ['cvss (?:above|over) (\\d+(?:\\.\\d)?)', (score) => `cvss:>${score}`],
  ['cvss (?:of )?(?:at least )?(\\d+(?:\\.\\d)?)', (score) => `cvss:>=${score}`],
  ['(?:p|priority) ?([0-2])', (level) => `priority:P${level}`, 'incidents'],
  ['tagged (?:as |with )?([\\p{L}\\d-]+)', (tag) => `tag:${tag}`],
  ['assigned to me|mine|my(?! (?:domain|host|site))', () => 'assignee:me'],
  ['unassigned|assigned to (?:nobody|no 1)', () => 'assignee:none'],
  ['(today|yesterday)', (day) => `created:${day}`],
  [
    `(?:last|past|this) (?:(\\d+) )?(${Object.keys(UNITS).join('|')})s?`,
    (many, unit) => `created:-${many || 1}${UNITS[unit]}`,
  ],
  ['false positives?', () => 'reason:false-positive'],
  ['in progress', () => 'status:in-progress'],
  ['(open|reopened|acknowledged|resolved|closed)', (status) => `status:${status}`],
  ['critical|urgent', () => 'priority:P0', 'incidents'],
  [
    '(critical|high|medium|low)(?: severity| magnitude| risk)?',
    (level) => `magnitude:${level === 'critical' ? 'high' : level}`,
  ],
  ['overdue|breached', () => 'is:breached', 'incidents'],
  ['(unread|waiting|archived)', (state) => `is:${state}`, 'incidents'],
  ['phishing(?: sites?| domains?)?|lookalikes?', () => 'module:fake-domains'],
  ...ModuleKey.options.toSorted((a, b) => b.length - a.length).map(moduleRule),
];

function inDigits(word: string): string {
  const value = TENS[word] ?? NUMBERS.indexOf(word);
  return typeof value === 'number' && value >= 0 ? String(value) : word;
}

export function understand(sentence: string): SpokenSearch {
  let rest = sentence
    .toLowerCase()
    .replace(/['’]s?\b/g, '')
    .replace(/[^\p{L}\p{N}./-]+|[./-]+(?![\p{L}\p{N}])|(?<![\p{L}\p{N}])[./-]+/gu, ' ')
    .replace(/\p{L}+/gu, inDigits)
    .replace(/\b([2-9])0[ -]([1-9])\b/g, '$1$2')
    .replace(/\s+/g, ' ')
    .replaceAll(' dot ', '.');
  const list = /\b(events?|findings?)\b/.test(rest) ? 'events' : 'incidents';
  const values = new Map<string, Set<string>>();
  for (const [phrase, termOf, only = list] of RULES) {
    if (only !== list) continue;
    const pattern = new RegExp(`(?<!\\S)(not |except |without )?(?:${phrase})(?!\\S)`, 'gu');
    for (const [, negation, ...groups] of rest.matchAll(pattern)) {
      const [field = '', value = ''] = termOf(...groups.map((it) => it ?? '')).split(':');
      const key = (negation ? '-' : '') + field;
      values.set(key, (values.get(key) ?? new Set<string>()).add(value));
    }
    rest = rest.replace(pattern, ' ');
  }
  const terms = [...values].map(([field, all]) => `${field}:${[...all].join(',')}`);
  const words = rest.split(' ').filter((word) => word && !FILLERS.has(word));
  return { list, query: [...terms, ...words].join(' ') };
}
