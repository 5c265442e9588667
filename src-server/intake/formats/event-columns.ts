import { IANAZone } from 'luxon';
import { MODULE_ATTRIBUTES, VIP_MODULES } from '../../../src-shared/events/attributes.ts';
import { holdsCredentials, type SecretKind } from '../../../src-shared/events/credentials.ts';
import type { ModuleKey } from '../../../src-shared/events/modules.ts';
import {
  type Column,
  type ColumnMap,
  REFUSAL_HEADERS,
} from '../../../src-shared/imports/columns.ts';
import { anyOf } from '../../../src-shared/text/patterns.ts';
import { squash } from '../one-line.ts';

/** The other names that each column goes by. */
const ALIASES: Record<Column, string[]> = {
  module: ['category'],
  issue: ['issue name', 'rule id'],
  title: [],
  magnitude: ['severity'],
  host: ['hostname', 'domain', 'fqdn'],
  port: [],
  url: ['suspect url'],
  source_url: [],
  location: [],
  cves: ['cve', 'cve id'],
  cvss: ['cvss score'],
  tags: ['threat tags'],
  seen_at: ['scan date', 'timestamp', 'date', 'seen', 'last seen'],
  posted_at: ['posted on', 'posted'],
  description: [],
};
const SPELLINGS = Object.entries(ALIASES).map(
  ([column, aliases]) => [column, [column, ...aliases].map(squash)] as const,
);

/** A column of the file, with the squashed name that it is matched by. */
interface Named {
  label: string;
  index: number;
  name: string;
  isMapped: boolean;
}

export interface Columns {
  header: string[];
  /** Where each known column is. */
  known: Map<string, number>;
  /** The rest, which mean what each row's module makes of them. */
  others: Named[];
  ignored: Set<number>;
  /** Where dates are, for any module. */
  dates: number[];
  /** Of the columns whose header names one, as those of Picket's workbooks do. */
  zones: Map<number, IANAZone>;
  /** Those that hold passwords or cards. */
  secret: Set<number>;
  holdsSecrets: boolean;
  byModule: Map<ModuleKey, ModuleColumns>;
}

type Placed<Name = string> = [name: Name, index: number];

export interface ModuleColumns {
  /** Attributes, and the other columns that only some modules have. */
  own: Placed[];
  secrets: Placed<SecretKind>[];
  cards: Placed[];
  evidence: Placed[];
  /** Where an IP address is, which serves as the host of a row that names no other; else -1. */
  address: number;
}

const PASSWORD_ELSEWHERE = [
  'Passwort,Kennwort,mot de passe,contraseña,senha,wachtwoord,hasło,şifre',
  'пароль,비밀번호,パスワード,密码,密碼',
].flatMap((words) => words.split(',').map(squash));
const PASSWORD = anyOf(
  /pass(phrase|code|hash)?|pw|(user|db|admin)pass|nt(lm)?hash/,
  /\w*(password|passwd|pwd)(s|hash|value|(plain|clear)(text)?|md5|sha\d*|bcrypt|\d)?/,
  ...PASSWORD_ELSEWHERE,
);

/** In any module, so that no password is taken for evidence. Headers are compared squashed. */
const SECRET_HEADERS: [SecretKind, RegExp][] = [
  ['password', new RegExp(`^${PASSWORD}$`)],
  ['cookies', /^(session)?cookies?$/],
  ['secret', /^(?!is|has)\w*(secret((access)?key|value)?|token|(api|private)key)$/],
  ['raw_data', /^(raw(data|log|line)?|stealerlog)$/],
];
/** What a card has beside its number is never stored. */
const DROPPED_HEADER = /^(cv[vc]2?|(card)?securitycode|pin|track[12]?(data)?)$/;
const ADDRESS_HEADER = /^(host)?ip(v[46])?(addr(ess)?)?$/;

const CARD_HEADERS = ['card_number', 'card', 'card no', 'pan', 'cc', 'cc number', 'number'];

/** In another module, such a column is evidence, cut down to the BIN and the last four digits. */
const CARD_HEADER = /^((credit)?card(number|no)|pan|ccnumber)$/;

const isSecret = (name: string): boolean =>
  CARD_HEADER.test(name) ||
  DROPPED_HEADER.test(name) ||
  SECRET_HEADERS.some(([, form]) => form.test(name));

const DATE_HEADERS = new Set(
  Object.values(MODULE_ATTRIBUTES)
    .flat()
    .flatMap(({ kind, key, name, aliases }) => (kind === 'date' ? [key, name, ...aliases] : []))
    .map(squash),
);
const ZONED = /^(.{1,100}) \((UTC|[A-Z][a-z]+\/[\w/+-]{1,50})\)$/;

export const headerName = (cell: string, index: number): string =>
  cell.trim() || `Column ${index + 1}`;

/** What a mapping says comes first, then a column's own name, then its other names. */
export function matchColumns(header: string[], map: ColumnMap = {}): Columns {
  const targets = new Map(Object.entries(map).map(([name, target]) => [squash(name), target]));
  const zones = new Map<number, IANAZone>();
  const ignored = new Set<number>();
  const secret = new Set<number>();
  const named = header.flatMap((cell, index): Named[] => {
    const label = headerName(cell, index);
    const [, bare = label, zone] = ZONED.exec(label) ?? [];
    if (zone && IANAZone.isValidZone(zone)) zones.set(index, IANAZone.create(zone));
    // Of a nested key, such as `login.password`, the last part says whether it is a secret.
    const last = squash(bare.slice(bare.lastIndexOf('.') + 1));
    const own = isSecret(last) ? last : squash(bare);
    const target = map[label] ?? targets.get(squash(label));
    const isMapped = typeof target === 'string' && !(target === 'evidence' && isSecret(own));
    const name = isMapped ? squash(target) : own;
    if (isSecret(own) || isSecret(name)) secret.add(index);
    if (target !== 'ignore' && !REFUSAL_HEADERS.includes(label))
      return [{ label, index, name, isMapped }];
    ignored.add(index);
    return [];
  });
  const mappedFirst = named.toSorted((one, other) => Number(other.isMapped) - Number(one.isMapped));
  const known = new Map<string, number>();
  for (const [column, names] of SPELLINGS) {
    const [found] = names.flatMap((name) => mappedFirst.find((it) => it.name === name) ?? []);
    if (found) known.set(column, found.index);
  }
  const taken = new Set(known.values());
  const dates = named.filter(({ name }) => DATE_HEADERS.has(name)).map(({ index }) => index);
  return {
    header,
    known,
    others: mappedFirst.filter(({ index }) => !taken.has(index)),
    ignored,
    dates: [known.get('seen_at') ?? -1, known.get('posted_at') ?? -1, ...dates],
    zones,
    secret,
    holdsSecrets: secret.size > 0,
    byModule: new Map(),
  };
}

export function columnsOfModule(columns: Columns, module: ModuleKey): ModuleColumns {
  const earlier = columns.byModule.get(module);
  if (earlier) return earlier;
  const wanted = MODULE_ATTRIBUTES[module].map((it) => [it.key, it.name, ...it.aliases]);
  if (holdsCredentials(module)) wanted.push(['credential_status', 'credential']);
  if (VIP_MODULES.includes(module)) wanted.push(['vip', 'is vip']);
  if (module === 'card-leaks') wanted.push(CARD_HEADERS);
  const matched: ModuleColumns = { own: [], secrets: [], cards: [], evidence: [], address: -1 };
  for (const { label, index, name } of columns.others) {
    const [key] = wanted.find((names) => names.some((it) => squash(it) === name)) ?? [];
    const [secret] = SECRET_HEADERS.find(([, form]) => form.test(name)) ?? [];
    if (key) matched.own.push([key, index]);
    else if (secret) matched.secrets.push([secret, index]);
    else if (CARD_HEADER.test(name)) matched.cards.push([label, index]);
    else if (!DROPPED_HEADER.test(name)) matched.evidence.push([label, index]);
  }
  matched.address =
    matched.evidence.find(([label]) => ADDRESS_HEADER.test(squash(label)))?.[1] ?? -1;
  matched.evidence.sort(([, one], [, other]) => one - other);
  columns.byModule.set(module, matched);
  return matched;
}

/** What each column is read as in rows of these modules, in a mapping's words. */
export function targetsOf(columns: Columns, modules: ModuleKey[]): string[] {
  const parts = (modules.length > 0 ? modules : (['web-apps'] as const)).map((module) =>
    columnsOfModule(columns, module),
  );
  const placed: Placed[] = [
    ...columns.known,
    // A second column for one attribute is evidence.
    ...parts.flatMap(({ own }) => own).filter(([key], at, all) => firstOf(all, key) === at),
    ...parts.flatMap(({ secrets }) => secrets),
  ];
  const kept = new Set(
    parts.flatMap((it) => [...it.own, ...it.cards, ...it.evidence].map(([, at]) => at)),
  );
  return columns.header.map(
    (_, index) =>
      placed.find(([, at]) => at === index)?.[0] ?? (kept.has(index) ? 'evidence' : 'ignore'),
  );
}

const firstOf = (all: Placed[], key: string): number => all.findIndex(([name]) => name === key);
