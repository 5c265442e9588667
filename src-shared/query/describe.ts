import type { Query } from './tree.ts';

/** A query in words: "module is ports and magnitude is high or medium". */
export function describeQuery(query: Query): string {
  switch (query.op) {
    case 'and':
    case 'or':
      return query.of
        .map((part) =>
          part.op === 'and' || part.op === 'or' ? bracketed(part) : describeQuery(part),
        )
        .join(` ${query.op} `);
    case 'not':
      return `not ${bracketed(query.of)}`;
    case 'in':
      return `${query.field} is ${new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(query.values)}`;
    case 'like':
      return `${query.field} matches ${query.pattern}`;
    case 'range':
      return `${query.field} is from ${query.min ?? 'any value'} to ${query.max ?? 'any value'}`;
  }
}

const bracketed = (query: Query): string => `(${describeQuery(query)})`;
