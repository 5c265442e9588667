import type { EventRecord } from '../events/event.ts';
import { fold } from '../text/fold.ts';
import type { NumberField, Query, TextField } from './tree.ts';

export type Subject = Pick<EventRecord, TextField | NumberField>;
export type Matcher = (subject: Subject) => boolean;

/** Prepares a query for testing many events. A field with no value matches no comparison. */
export function compileMatcher(query: Query): Matcher {
  switch (query.op) {
    case 'and': {
      const parts = query.of.map(compileMatcher);
      return (subject) => parts.every((part) => part(subject));
    }
    case 'or': {
      const parts = query.of.map(compileMatcher);
      return (subject) => parts.some((part) => part(subject));
    }
    case 'not': {
      const part = compileMatcher(query.of);
      return (subject) => !part(subject);
    }
    case 'in': {
      const values = new Set(query.values.map(fold));
      return anyValue(query.field, (value) => values.has(value));
    }
    case 'like': {
      const pieces = fold(query.pattern).split('*');
      return anyValue(query.field, (value) => fitsPattern(value, pieces));
    }
    case 'range':
      return (subject) => {
        const value = subject[query.field];
        return value !== null && value >= (query.min ?? value) && value <= (query.max ?? value);
      };
  }
}

function anyValue(field: TextField, test: (folded: string) => boolean): Matcher {
  return (subject) => {
    const value = subject[field];
    if (value === null) return false;
    return typeof value === 'string' ? test(fold(value)) : value.some((item) => test(fold(item)));
  };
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
