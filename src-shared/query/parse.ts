import { LIMITS } from '../contract/limits.ts';
import { formatNumber } from '../text/count.ts';
import { type Field, FIELDS, fieldsOf, findField, type Subject } from './fields.ts';
import { type Span, type Term, type Token, tokenise, type Value } from './tokens.ts';
import { type Bound, type Condition, EVERYTHING, joined, piecesOf, type Query } from './tree.ts';
import { readValue, whatItTakes } from './values.ts';

const MOST_VALUES = 500;

/** What is wrong with a query, and where. */
export class QueryFault extends Error implements Span {
  readonly from: number;
  readonly to: number;

  constructor(message: string, { from, to }: Span) {
    super(message);
    this.from = from;
    this.to = to;
  }
}

/** NOT binds tightest, then AND, which a space also means, then OR. Throws a `QueryFault`. */
export function parseQuery(text: string, subject: Subject): Query {
  const tokens = tokeniseWithinLimits(text);
  if (tokens.length === 0) return EVERYTHING;
  let next = 0;
  const take = (type: Token['type']): boolean =>
    tokens[next]?.type === type && Boolean((next += 1));

  function anyOf(depth: number): Query {
    const parts = [allOf(depth)];
    while (take('OR')) parts.push(allOf(depth));
    return joined('or', parts);
  }

  function allOf(depth: number): Query {
    const parts = [single(depth)];
    while (take('AND') || !['OR', ')'].includes(tokens[next]?.type ?? ')'))
      parts.push(single(depth));
    return joined('and', parts);
  }

  function single(depth: number): Query {
    const [before, token] = [tokens[next - 1], tokens[next]];
    next += 1;
    if (token && depth > LIMITS.nesting) {
      throw new QueryFault(`A query nests at most ${LIMITS.nesting} deep.`, token);
    }
    if (token?.type === 'term') return readTerm(token, subject);
    if (token?.type === 'NOT') return { op: 'not', of: single(depth + 1) };
    if (token?.type === '(') {
      const inner = anyOf(depth + 1);
      if (take(')')) return inner;
      throw new QueryFault('This bracket is never closed.', token);
    }
    if (before) throw new QueryFault(`Something must follow ${before.type}`, before);
    throw new QueryFault(`A query cannot start with ${token?.type}`, token ?? { from: 0, to: 0 });
  }

  const query = anyOf(0);
  const stray = tokens[next];
  if (stray) throw new QueryFault('This bracket was never opened.', stray);
  return query;
}

/** The query, or what is wrong with it. */
export function tryParse(text: string, subject: Subject): Query | QueryFault {
  try {
    return parseQuery(text, subject);
  } catch (error) {
    if (error instanceof QueryFault) return error;
    throw error;
  }
}

function tokeniseWithinLimits(text: string): Token[] {
  const longest = LIMITS.queryCharacters;
  if (text.length > longest) {
    const message = `A query holds at most ${formatNumber(longest)} characters.`;
    throw new QueryFault(message, { from: longest, to: text.length });
  }
  const bad = text.search(/[\0\p{Cs}]/u);
  if (bad >= 0)
    throw new QueryFault('A query cannot hold this character.', { from: bad, to: bad + 1 });
  const tokens = tokenise(text);
  const extra = tokens.flatMap((token) => (token.type === 'term' ? token.values : []))[MOST_VALUES];
  if (extra) throw new QueryFault(`A query holds at most ${MOST_VALUES} values.`, extra);
  return tokens;
}

function readTerm(term: Term, subject: Subject): Query {
  const field = term.field === null ? null : fieldNamed(term, term.field, subject);
  const conditions = term.values.map((value): Condition => {
    if (value.quotes === 'unclosed') throw new QueryFault('This quote is never closed.', value);
    if (value.pattern.trim() === '') {
      throw new QueryFault(
        field ? `${field.name} needs a value.` : 'These quotes hold nothing.',
        term,
      );
    }
    return field ? readCondition(field, value) : { op: 'text', pattern: value.pattern };
  });
  const values = conditions.flatMap((condition) => (condition.op === 'in' ? condition.values : []));
  const listed: Condition[] =
    field && values.length > 0 ? [{ op: 'in', field: field.name, values }] : [];
  return joined('or', [...listed, ...conditions.filter(({ op }) => op !== 'in')]);
}

function fieldNamed({ from }: Span, name: string, subject: Subject): Field {
  const field = findField(subject, name) ?? findField(subject, name.replace(/s$/, ''));
  if (field) return field;
  const span = { from, to: from + name.length };
  if (FIELDS.some((other) => other.name === name)) {
    const where = subject === 'findings' ? 'in an alert rule' : `on ${subject}`;
    throw new QueryFault(`${name} cannot be used ${where}.`, span);
  }
  const letters = (word: string): string => word.split('').toSorted().join('');
  const near = fieldsOf(subject).find(
    (other) => other.name.startsWith(name.slice(0, 3)) || letters(other.name) === letters(name),
  );
  const advice = near ? `Did you mean ${near.name}?` : 'To search for this text, put it in quotes.';
  throw new QueryFault(`There is no field called ${name}. ${advice}`, span);
}

function readCondition(definition: Field, value: Value): Condition {
  const { name: field, kind } = definition;
  const { pattern } = value;
  if (pattern === '*') return { op: 'has', field };
  const pieces = piecesOf(pattern);
  if (kind === 'text' && pieces.length > 1) return { op: 'like', field, pattern };

  function read(typed: string): string {
    const known = readValue(definition, typed);
    if (known === null) throw new QueryFault(whatItTakes(definition), value);
    return known;
  }
  if (kind === 'person' && pieces.length > 1) {
    throw new QueryFault('A name needs no wildcard: its beginning is enough.', value);
  }
  if (kind !== 'number' && kind !== 'time')
    return { op: 'in', field, values: [read(pieces.join('*'))] };

  const bound = (typed: string): Bound => (kind === 'number' ? Number(read(typed)) : read(typed));
  const [, sign, rest = ''] = /^([<>]=?)?([^]*)$/.exec(pattern) ?? [];
  if (sign === '>=') return { op: 'range', field, min: bound(rest), max: null };
  if (sign === '<=') return { op: 'range', field, min: null, max: bound(rest) };
  if (sign) return { op: sign === '>' ? 'above' : 'below', field, bound: bound(rest) };
  const [, low, high] = /^(.*?)\.\.(.*)$/.exec(rest) ?? [];
  if (!low && !high) return { op: 'in', field, values: [read(rest)] };
  const [min, max] = [low ? bound(low) : null, high ? bound(high) : null];
  if (typeof min === 'number' && typeof max === 'number' && min > max) {
    throw new QueryFault('A range goes from the smaller number to the larger.', value);
  }
  return { op: 'range', field, min, max };
}
