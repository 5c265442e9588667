/** Gives a query its meaning, once, so that SQL and the rule matcher have nothing to interpret. */
import { Status, statusesNamed } from '../../src-shared/incidents/lifecycle.ts';
import { findField, type Subject } from '../../src-shared/query/fields.ts';
import { type Bound, type Condition, piecesOf, type Query } from '../../src-shared/query/tree.ts';
import { refang } from '../../src-shared/text/evidence.ts';
import { fold } from '../../src-shared/text/fold.ts';
import { asciiHost } from '../hosts/host.ts';
import { prefixesOf } from './addresses.ts';
import { lowerCase } from './letter-case.ts';
import { type Calendar, periodOf, spanOf } from './periods.ts';

/** Texts are lowered. A field with no value passes no comparison, and a list if any item does. */
export type Comparison =
  | { op: 'equals'; field: string; values: string[] }
  | { op: 'fits'; field: string; pieces: string[] }
  | { op: 'between'; field: string; min: number | null; max: number | null }
  | { op: 'above' | 'below'; field: string; bound: number }
  | { op: 'has'; field: string };

/** An `and` of nothing passes, and an `or` of nothing fails. */
export type Test = { op: 'and' | 'or'; of: Test[] } | { op: 'not'; of: Test } | Comparison;

/** In place of a field's name: all of a record's text, folded. */
export const ALL_TEXT = '*';

export interface Meanings extends Calendar {
  subject: Subject;
  /** The ids of the people that a value of `assignee` names. */
  people: (name: string) => string[];
  /** The tags below a tag. */
  descendants: (tag: string) => string[];
}

export function comparisonsOf(test: Test): Comparison[] {
  if (test.op === 'not') return comparisonsOf(test.of);
  return 'of' in test ? test.of.flatMap(comparisonsOf) : [test];
}

const anyOf = (of: Test[]): Test => (of.length === 1 && of[0] ? of[0] : { op: 'or', of });

export function resolveQuery(query: Query, meanings: Meanings): Test {
  if (query.op === 'not') return { op: 'not', of: resolveQuery(query.of, meanings) };
  if ('of' in query)
    return { op: query.op, of: query.of.map((part) => resolveQuery(part, meanings)) };
  return resolveCondition(query, meanings);
}

function resolveCondition(condition: Condition, meanings: Meanings): Test {
  if (condition.op === 'text') return findText(piecesOf(condition.pattern));
  const { field } = condition;
  const ends = (bound: Bound): [number, number] =>
    typeof bound === 'number' ? [bound, bound] : periodOf(bound, meanings);
  switch (condition.op) {
    case 'has':
      return condition;
    case 'in':
      return resolveValues(field, condition.values, meanings);
    case 'like':
      return anyOf(
        spellingsOf(field, condition.pattern).map((pattern) => ({
          op: 'fits',
          field,
          pieces: piecesOf(pattern),
        })),
      );
    case 'range': {
      const { min, max } = condition;
      return {
        op: 'between',
        field,
        min: min === null ? null : ends(min)[0],
        max: max === null ? null : ends(max)[1],
      };
    }
    case 'above':
      return { op: 'above', field, bound: ends(condition.bound)[1] };
    case 'below':
      return { op: 'below', field, bound: ends(condition.bound)[0] };
  }
}

/** As it was typed, without its defanging, and as the international host name that it may spell. */
export function findText(typed: string[], field: string = ALL_TEXT): Test {
  const pieces = typed.map((piece) => fold(refang(piece)));
  const inAscii = pieces.map((piece) => (/\P{ASCII}/u.test(piece) && asciiHost(piece)) || piece);
  const spellings = inAscii.join() === pieces.join() ? [pieces] : [pieces, inAscii];
  return anyOf(spellings.map((each) => ({ op: 'fits', field, pieces: ['', ...each, ''] })));
}

function spellingsOf(field: string, typed: string): string[] {
  const plain = refang(typed);
  const asHost = field === 'host' ? (asciiHost(plain) ?? plain) : plain;
  return [...new Set((field === 'host' ? [asHost] : [typed, plain]).map(lowerCase))];
}

function resolveValues(field: string, typed: string[], meanings: Meanings): Test {
  const equals = (values: string[]): Test => ({
    op: 'equals',
    field,
    values: [...new Set(values.map(lowerCase))],
  });
  const between = ([min, max]: [number, number]): Test => ({ op: 'between', field, min, max });
  if (field === 'status') return equals(statusesNamed(typed.map((value) => Status.parse(value))));
  if (field === 'priority')
    return anyOf(typed.map((label) => between([Number(label[1]), Number(label[1])])));
  if (field === 'tag') return equals([...typed, ...typed.flatMap(meanings.descendants)]);
  switch (findField(meanings.subject, field)?.kind) {
    case 'number':
      return anyOf(typed.map((value) => between([Number(value), Number(value)])));
    case 'time':
      return anyOf(typed.map((value) => between(spanOf(value, meanings))));
    case 'address':
      return anyOf(
        typed.map((network) =>
          anyOf(prefixesOf(network).map((prefix) => ({ op: 'fits', field, pieces: [prefix, ''] }))),
        ),
      );
    case 'person':
      return anyOf(
        typed.map((name) =>
          /^(none|unassigned)$/i.test(name)
            ? { op: 'not', of: { op: 'has', field } }
            : equals(meanings.people(name)),
        ),
      );
    case 'choice':
    case 'text':
    case undefined:
      return equals(typed.flatMap((value) => spellingsOf(field, value)));
  }
}
