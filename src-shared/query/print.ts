import { patternOf, type Query } from './tree.ts';

/** The text that parses to this query. */
export function printQuery(query: Query): string {
  switch (query.op) {
    case 'and':
      return query.of.map((part) => bracketed(part, ['and', 'or'])).join(' ');
    case 'or':
      return query.of.map((part) => bracketed(part, ['and', 'or'])).join(' OR ');
    case 'not':
      return `-${bracketed(query.of, ['and', 'or'])}`;
    case 'in':
      return `${query.field}:${query.values.map(printValue).join(',')}`;
    case 'like':
      return `${query.field}:${quoted(query.pattern, /[\s()",\\]|^:|^\/\//)}`;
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
export const printValue = (value: string): string =>
  quoted(patternOf([value]), /[\s()",\\]|^:|^\/\//);

const bracketed = (query: Query, ops: Query['op'][]): string =>
  ops.includes(query.op) ? `(${printQuery(query)})` : printQuery(query);

const quoted = (pattern: string, needsQuotes: RegExp): string =>
  needsQuotes.test(pattern) ? `"${pattern.replaceAll('"', '\\"')}"` : pattern;
