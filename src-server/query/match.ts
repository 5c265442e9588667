import type { EventRecord } from '../../src-shared/events/event.ts';
import { findField } from '../../src-shared/query/fields.ts';
import { timeOf } from '../../src-shared/time/clock.ts';
import { searchTextOf } from '../events/commands.ts';
import { addressKeys } from './addresses.ts';
import { lowerCase } from './letter-case.ts';
import { ALL_TEXT, type Comparison, type Test } from './resolve.ts';

/** A finding as a rule sees it, with the values of the assets that it was matched to. */
export type Finding = EventRecord & { assets?: string[] | undefined };

type Fact = string | number | null | undefined | (string | number)[];
export type Facts<Subject> = (field: string) => (subject: Subject) => Fact;

/** Prepares a test for many records in memory. It passes the same ones as its SQL does. */
export function compileMatcher<Subject>(
  test: Test,
  facts: Facts<Subject>,
): (subject: Subject) => boolean {
  if (test.op === 'not') {
    const part = compileMatcher(test.of, facts);
    return (subject) => !part(subject);
  }
  if ('of' in test) {
    const parts = test.of.map((part) => compileMatcher(part, facts));
    const method = test.op === 'and' ? 'every' : 'some';
    return (subject) => parts[method]((part) => part(subject));
  }
  const [read, passes] = [facts(test.field), comparer(test)];
  return (subject) => {
    const fact = read(subject);
    if (fact === null || fact === undefined) return false;
    return Array.isArray(fact) ? fact.some(passes) : passes(fact);
  };
}

function comparer(comparison: Comparison): (value: string | number) => boolean {
  switch (comparison.op) {
    case 'has':
      return () => true;
    case 'equals': {
      const values = new Set(comparison.values);
      return (value) => values.has(lowerCase(String(value)));
    }
    case 'fits':
      return (value) => fitsPattern(lowerCase(String(value)), comparison.pieces);
    case 'between':
      return (value) =>
        Number(value) >= (comparison.min ?? -Infinity) &&
        Number(value) <= (comparison.max ?? Infinity);
    case 'above':
      return (value) => Number(value) > comparison.bound;
    case 'below':
      return (value) => Number(value) < comparison.bound;
  }
}

/** Linear in the value's length, which a regular expression with many wildcards is not. */
function fitsPattern(value: string, pieces: string[]): boolean {
  const [first = '', ...middle] = pieces;
  const last = middle.pop();
  if (last === undefined) return value === first;
  if (!value.startsWith(first)) return false;
  let position = first.length;
  for (const piece of middle) {
    const found = value.indexOf(piece, position);
    if (found < 0) return false;
    position = found + piece.length;
  }
  return value.length - last.length >= position && value.endsWith(last);
}

/** For a fact that is costly to work out, and that one rule after another asks of a record. */
function once(read: (record: EventRecord) => Fact): (record: EventRecord) => Fact {
  let last: { record: EventRecord; fact: Fact } | undefined;
  return (record) => {
    if (last?.record !== record) last = { record, fact: read(record) };
    return last.fact;
  };
}

const FINDING_FACTS: Record<string, (record: Finding) => Fact> = {
  [ALL_TEXT]: once(searchTextOf),
  module: (it) => it.module,
  magnitude: (it) => it.magnitude,
  title: (it) => it.title,
  issue: (it) => it.issue,
  host: (it) => it.host,
  ip: once((it) => addressKeys([it.host, ...it.aliases])),
  cve: (it) => it.cves,
  tag: (it) => it.tags,
  port: (it) => it.port,
  cvss: (it) => it.cvss,
  epss: (it) => it.epss,
  kev: (it) => `${it.kev ?? false}`,
  url: (it) => it.url,
  location: (it) => it.location,
  asset: (it) => it.assets,
  posted: (it) => timeOf(it.posted_at),
  scanned: (it) => timeOf(it.seen_at),
};

function attributeOf(field: string): (record: EventRecord) => Fact {
  const isTime = findField('findings', field)?.kind === 'time';
  return ({ attributes }) => (isTime ? timeOf(attributes[field] ?? null) : attributes[field]);
}

export const factsOfFinding: Facts<Finding> = (field) => FINDING_FACTS[field] ?? attributeOf(field);
