import type { EventRecord } from '../../../src-shared/events/event.ts';
import { MODULE_NAMES, ModuleKey } from '../../../src-shared/events/modules.ts';
import type { ReadOptions } from '../../../src-shared/imports/import.ts';
import { fold } from '../../../src-shared/text/fold.ts';
import { AmbiguousDate, parseDate } from '../dates.ts';
import { BadRecord, quoted } from '../format.ts';
import { normaliseEvent } from '../normalise.ts';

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
  /** The rest, which are kept as evidence. */
  others: [name: string, index: number][];
}

export const DATE_COLUMNS: Column[] = ['seen_at', 'posted_at'];

/** A common port and then another, which looks like one number with its thousands marked. */
const TWO_PORTS = /^(2[0-5]|53)[, ]\d{3}$/;
const NO_VALUE = /^(-+|[–—]|n\/?a|#n\/a|null|nan|\\n)$/i;

const squash = (name: string): string => fold(name).replace(/[^\p{L}\p{N}]/gu, '');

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
  return { header, known, others: others.filter(([, index]) => !taken.has(index)) };
}

/** A cell's text, without the guards that spreadsheets and exports put against formulas. */
export function cellOf({ known }: Columns, cells: string[], column: Column): string | undefined {
  const text = cells[known.get(column) ?? -1]?.trim().replace(/^="(.*)"$|^'([=+\-@].*)$/s, '$1$2');
  return text && !NO_VALUE.test(text) ? text : undefined;
}

export function eventOfRow(columns: Columns, cells: string[], options: ReadOptions): EventRecord {
  const cell = (column: Column): string | undefined => cellOf(columns, cells, column);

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

  return normaliseEvent({
    module: moduleOf(cell('module'), options),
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
    evidence: columns.others.map(([name, index]) => [name, cells[index]]),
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
