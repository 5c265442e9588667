import { patternOf, type Query } from './tree.ts';

const UNSAFE_IN_VALUE = /[\s()",\\]|^:|^\/\//;

/** The text that parses to this query. */
export function printQuery(query: Query): string {
  switch (query.op) {
    case 'and':
      return query.of.map(bracketed).join(' ');
    case 'or':
      return query.of.map(bracketed).join(' OR ');
    case 'not':
      return `-${bracketed(query.of)}`;
    case 'in':
      return `${query.field}:${query.values.map(printValue).join(',')}`;
    case 'like':
      return `${query.field}:${quoted(query.pattern, UNSAFE_IN_VALUE)}`;
    case 'has':
      return `${query.field}:*`;
    case 'range': {
      const { field, min, max } = query;
      if (min !== null && max !== null) return `${field}:${min}..${max}`;
      if (min !== null) return `${field}:>=${min}`;
      return max === null ? `${field}:*` : `${field}:<=${max}`;
    }
    case 'above':
      return `${query.field}:>${query.bound}`;
    case 'below':
      return `${query.field}:<${query.bound}`;
    case 'text':
      return quoted(query.pattern, /[\s()":\\]|^-|^(?:AND|OR|NOT)$/);
  }
}

/** A value that is to be taken literally, as it is written after a field's name. */
export const printValue = (value: string): string => quoted(patternOf([value]), UNSAFE_IN_VALUE);

const bracketed = (query: Query): string =>
  query.op === 'and' || query.op === 'or' ? `(${printQuery(query)})` : printQuery(query);

const quoted = (pattern: string, needsQuotes: RegExp): string =>
  needsQuotes.test(pattern) ? `"${pattern.replaceAll('"', '\\"')}"` : pattern;
