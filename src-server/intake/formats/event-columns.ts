import { MODULE_ATTRIBUTES, VIP_MODULES } from '../../../src-shared/events/attributes.ts';
import { holdsCredentials, type SecretKind } from '../../../src-shared/events/credentials.ts';
import type { EventRecord } from '../../../src-shared/events/event.ts';
import { MODULE_NAMES, ModuleKey } from '../../../src-shared/events/modules.ts';
import type { ReadOptions } from '../../../src-shared/imports/import.ts';
import { fold } from '../../../src-shared/text/fold.ts';
import { AmbiguousDate, parseDate } from '../dates.ts';
import { BadRecord, quoted } from '../format.ts';
import { type EventDraft, normaliseEvent } from '../normalise.ts';
import { squash, type Text } from '../one-line.ts';
import { withoutCards } from '../secrets.ts';

/** Each column, with the other names that it goes by. */
const COLUMNS = {
  module: ['category'],
  issue: ['issue name', 'rule id'],
  title: [],
  magnitude: ['severity'],
  host: ['hostname', 'domain'],
  port: [],
  url: ['suspect url'],
  source_url: [],
  location: [],
  cves: ['cve', 'cve id'],
  cvss: ['cvss score'],
  tags: ['threat tags'],
  seen_at: ['scan date', 'timestamp', 'date'],
  posted_at: ['posted on'],
  description: [],
} satisfies Record<string, string[]>;

type Column = keyof typeof COLUMNS;

export interface Columns {
  header: string[];
  /** Where each known column is. */
  known: Map<string, number>;
  /** The rest, which mean what each row's module makes of them. */
  others: Placed[];
  /** Where dates are, for any module. */
  dates: number[];
  byModule: Map<ModuleKey, ModuleColumns>;
}

type Placed<Name = string> = [name: Name, index: number];

interface ModuleColumns {
  /** Attributes, and the other columns that only some modules have. */
  own: Placed[];
  secrets: Placed<SecretKind>[];
  cards: Placed[];
  evidence: Placed[];
}

/** In any module, so that no password is taken for evidence. Headers are compared squashed. */
const SECRET_HEADERS: [SecretKind, RegExp][] = [
  [
    'password',
    /^(pass(wd|phrase|code)?|pwd?|nt(lm)?hash|\w*password(s|hash|value|(plain|clear)(text)?|\d)?)$/,
  ],
  ['cookies', /^(session)?cookies?$/],
  [
    'secret',
    /^((client|api|app|aws)?secret((access)?key|value)?|(access|api|auth|bearer|refresh|session)?token|(api|private)key)$/,
  ],
  ['raw_data', /^(raw(data|log|line)?|stealerlog)$/],
];
/** What a card has beside its number is never stored. */
const DROPPED_HEADER = /^(cv[vc]2?|(card)?securitycode|pin|track[12]?(data)?)$/;
const CARD_HEADERS = ['card_number', 'card', 'card no', 'pan', 'cc', 'cc number', 'number'];

/** In another module, such a column is evidence, cut down to the BIN and the last four digits. */
const CARD_HEADER = /^((credit)?card(number|no)|pan|ccnumber)$/;

export const isSecretHeader = (name: string): boolean =>
  [CARD_HEADER, DROPPED_HEADER, ...SECRET_HEADERS.map(([, form]) => form)].some((form) =>
    form.test(squash(name)),
  );

const DATE_HEADERS = new Set(
  Object.values(MODULE_ATTRIBUTES)
    .flat()
    .flatMap(({ kind, key, name, aliases }) => (kind === 'date' ? [key, name, ...aliases] : []))
    .map(squash),
);

/** A common port and then another, which looks like one number with its thousands marked. */
const TWO_PORTS = /^(2[0-5]|53)[, ]\d{3}$/;
const NO_VALUE = /^(-+|[–—]|n\/?a|#n\/a|null|nan|\\n)$/i;

const MODULES = new Map(
  ModuleKey.options.flatMap((key) => [
    [squash(key), key] as const,
    [squash(MODULE_NAMES[key]), key] as const,
  ]),
);

/** Matches header cells to columns, whatever their case and spacing. A column's own name wins. */
export function matchColumns(header: string[]): Columns {
  const names = header.map(squash);
  const known = new Map<string, number>();
  for (const [column, aliases] of Object.entries(COLUMNS)) {
    const index = [column, ...aliases]
      .map((name) => names.indexOf(squash(name)))
      .find((at) => at >= 0);
    if (index !== undefined) known.set(column, index);
  }
  const taken = new Set(known.values());
  const others = header.map((name, index): [string, number] => [
    name.trim() || `Column ${index + 1}`,
    index,
  ]);
  const dates = names.flatMap((name, index) => (DATE_HEADERS.has(name) ? index : []));
  return {
    header,
    known,
    others: others.filter(([, index]) => !taken.has(index)),
    dates: [known.get('seen_at') ?? -1, known.get('posted_at') ?? -1, ...dates],
    byModule: new Map(),
  };
}

function matchModuleColumns(module: ModuleKey, others: Placed[]): ModuleColumns {
  const wanted = MODULE_ATTRIBUTES[module].map((it) => [it.key, it.name, ...it.aliases]);
  if (holdsCredentials(module)) wanted.push(['credential_status']);
  if (VIP_MODULES.includes(module)) wanted.push(['vip', 'is vip']);
  if (module === 'card-leaks') wanted.push(CARD_HEADERS);
  const matched: ModuleColumns = { own: [], secrets: [], cards: [], evidence: [] };
  for (const [name, index] of others) {
    const header = squash(name);
    const [key] = wanted.find((names) => names.some((it) => squash(it) === header)) ?? [];
    const [secret] = SECRET_HEADERS.find(([, form]) => form.test(header)) ?? [];
    if (key) matched.own.push([key, index]);
    else if (secret) matched.secrets.push([secret, index]);
    else if (CARD_HEADER.test(header)) matched.cards.push([name, index]);
    else if (!DROPPED_HEADER.test(header)) matched.evidence.push([name, index]);
  }
  return matched;
}

function modulePart(columns: Columns, cells: string[], module: ModuleKey): Partial<EventDraft> {
  if (columns.others.length === 0) return {};
  const matched = columns.byModule.get(module) ?? matchModuleColumns(module, columns.others);
  columns.byModule.set(module, matched);
  const own: Record<string, string | undefined> = {};
  const evidence = matched.evidence.map(([name, at]): [string, Text] => [name, cells[at]]);
  for (const [name, at] of matched.cards) evidence.push([name, withoutCards(cells[at] ?? '')]);
  for (const [key, at] of matched.own) {
    // Of two columns for one attribute, such as an address and a user name, the second is evidence.
    if (own[key] === undefined) own[key] = cellAt(cells, at);
    else evidence.push([columns.header[at] ?? key, cells[at]]);
  }
  const secrets: EventDraft['secrets'] = {};
  // A password is taken exactly as it is written, even if it looks like no value.
  for (const [kind, at] of matched.secrets) {
    secrets[kind] = [secrets[kind], cells[at]].filter(Boolean).join('\n');
  }
  const { credential_status, vip, card_number, ...attributes } = own;
  return {
    attributes,
    secrets,
    credential_status,
    card_number,
    vip: vip === undefined ? undefined : isYes(vip),
    evidence,
  };
}

function isYes(text: string): boolean {
  if (/^(y|yes|true|1|x|vip)$/i.test(text)) return true;
  if (/^(n|no|false|0)$/i.test(text)) return false;
  throw new BadRecord(`In vip, ${quoted(text)} is neither yes nor no.`);
}

/** A cell's text, without the guards that spreadsheets and exports put against formulas. */
export function cellAt(cells: string[], index: number): string | undefined {
  const text = cells[index]?.trim().replace(/^="(.*)"$|^'([=+\-@].*)$/s, '$1$2');
  return text && !NO_VALUE.test(text) ? text : undefined;
}

export function eventOfRow(columns: Columns, cells: string[], options: ReadOptions): EventRecord {
  const cell = (column: Column): string | undefined =>
    cellAt(cells, columns.known.get(column) ?? -1);

  function number(column: Column, digits: (text: string) => string): number | undefined {
    const text = cell(column);
    if (text === undefined) return undefined;
    if (column === 'port' && TWO_PORTS.test(text)) {
      throw new BadRecord(
        `The port ${quoted(text)} could be one port or two. Give each its own row.`,
      );
    }
    const plain = digits(fold(text));
    if (/^\+?\d+(\.\d+)?(e[+-]?\d+)?$/.test(plain)) return Number(plain);
    throw new BadRecord(`The ${column} ${quoted(text)} is not a number.`);
  }

  function date(column: Column): number | null {
    const text = cell(column);
    try {
      return text ? parseDate(text, options.date_order) : null;
    } catch (error) {
      if (error instanceof AmbiguousDate || !(error instanceof BadRecord)) throw error;
      throw new BadRecord(`In ${column}, ${error.message}`);
    }
  }

  const module = moduleOf(cell('module'), options);
  return normaliseEvent({
    module,
    issue: cell('issue'),
    title: cell('title'),
    magnitude: cell('magnitude'),
    host: cell('host'),
    // A port is whole, so three digits after a mark are thousands.
    port: number('port', (text) =>
      text.replace(/[\s,.'’](?=\d{3}\b)|^'|\/(tcp|udp)$/gi, '').replace(',', '.'),
    ),
    url: cell('url'),
    source_url: cell('source_url'),
    location: cell('location'),
    cves: [cell('cves')],
    cvss: number('cvss', (text) => text.replace(',', '.')),
    tags: cell('tags')?.split(/[,;|\n]/),
    seen_at: date('seen_at'),
    posted_at: date('posted_at'),
    description: cell('description'),
    date_order: options.date_order,
    ...modulePart(columns, cells, module),
  });
}

function moduleOf(text: string | undefined, options: ReadOptions): ModuleKey {
  const module = text === undefined ? options.module : MODULES.get(squash(text));
  if (module) return module;
  throw new BadRecord(
    text === undefined
      ? 'It names no module. Add a module column, or choose one for the whole file.'
      : `The module ${quoted(text)} is unknown. Modules are named like fake-domains or web-apps.`,
  );
}
