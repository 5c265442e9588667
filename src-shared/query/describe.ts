import { FIELDS } from './fields.ts';
import type { Bound, Condition, Query } from './tree.ts';
import { inWords, RELATIVE_TIME } from './values.ts';
import { count } from '../text/count.ts';

const UNITS: Record<string, string> = {
  m: 'minute',
  h: 'hour',
  d: 'day',
  w: 'week',
  mo: 'month',
  y: 'year',
};

/** A query in words: "module is ports and magnitude is high or medium". */
export function describeQuery(query: Query): string {
  if (!('of' in query)) return describeCondition(query, false);
  if (query.op !== 'not') return query.of.map(bracketed).join(` ${query.op} `);
  return 'of' in query.of ? `not (${describeQuery(query.of)})` : describeCondition(query.of, true);
}

const bracketed = (query: Query): string =>
  query.op === 'and' || query.op === 'or' ? `(${describeQuery(query)})` : describeQuery(query);

function describeCondition(condition: Condition, isNegated: boolean): string {
  if (condition.op === 'text')
    return `${isNegated ? 'does not contain' : 'contains'} ${condition.pattern}`;
  const field = FIELDS.find(({ name }) => name === condition.field);
  const name = field?.words ?? condition.field;
  const is = `${name} ${isNegated ? 'is not' : 'is'}`;
  const [less, more] = field?.kind === 'time' ? ['before', 'after'] : ['below', 'above'];
  switch (condition.op) {
    case 'in': {
      const values =
        field?.kind === 'time' ? condition.values.map(describePeriod) : condition.values;
      return `${is} ${inWords(values)}`;
    }
    case 'like':
      return `${name} ${isNegated ? 'does not match' : 'matches'} ${condition.pattern}`;
    case 'has':
      return `${is} set`;
    case 'above':
      return `${is} ${more} ${describeBound(condition.bound)}`;
    case 'below':
      return `${is} ${less} ${describeBound(condition.bound)}`;
    case 'range': {
      const { min, max } = condition;
      const from = min === null ? [] : ['from', describeBound(min)];
      const to = max === null ? [] : ['up to', describeBound(max)];
      return [is, ...from, ...to].join(' ');
    }
  }
}

function lengthOf(bound: Bound): { words: string; isPast: boolean } | null {
  const [, amount, unit = ''] = RELATIVE_TIME.exec(String(bound)) ?? [];
  if (!amount) return null;
  return {
    words: count(Math.abs(Number(amount)), UNITS[unit] ?? unit),
    isPast: amount.startsWith('-'),
  };
}

function describeBound(bound: Bound): string {
  const length = lengthOf(bound);
  return length ? `${length.words} ${length.isPast ? 'ago' : 'from now'}` : String(bound);
}

export function describePeriod(value: string): string {
  const length = lengthOf(value);
  return length ? `in the ${length.isPast ? 'last' : 'next'} ${length.words}` : value;
}
