import { FIELDS } from './fields.ts';
import { patternOf } from './tree.ts';

export interface Span {
  from: number;
  to: number;
}

export interface Value extends Span {
  pattern: string;
  quotes: 'none' | 'closed' | 'unclosed';
}

/** A word to search for, or a field with its values. A value that is missing has no length. */
export interface Term extends Span {
  type: 'term';
  field: string | null;
  values: Value[];
}

export type Token = Term | (Span & { type: '(' | ')' | 'AND' | 'OR' | 'NOT' });

const KEYWORD = /(?:AND|OR|NOT)(?=$|[\s()"])/y;
// A URL's scheme and an IPv6 address end in a colon too.
const FIELD = /([a-z_]\w*):(?!\/\/|:[\da-f]*(?:$|[\s)/]|:[\da-f]))/iy;
const QUOTED = /"((?:\\[^]?|[^"\\])*)("?)/y;
// The brackets of a defanged dot are part of the word.
const WORD = /(?:\((?:\.|dot)\)|[^\s()"])*/iy;
const LISTED = /(?:\((?:\.|dot)\)|[^\s()",])*/iy;

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** Never fails, so that completion can work on a query that is half typed. */
export function tokenise(text: string): Token[] {
  const tokens: Token[] = [];
  for (let at = 0; at < text.length;) {
    const token = /\s/.test(text.charAt(at)) ? null : readToken(text, at);
    if (token) tokens.push(token);
    at = token?.to ?? at + 1;
  }
  return tokens;
}

function readToken(text: string, from: number): Token {
  const first = text.charAt(from);
  if (first === '(' || first === ')') return { type: first, from, to: from + 1 };
  if (first === '-' && /[^\s)]/.test(text.charAt(from + 1)))
    return { type: 'NOT', from, to: from + 1 };
  const keyword = matchAt(KEYWORD, text, from)?.[0];
  if (keyword === 'AND' || keyword === 'OR' || keyword === 'NOT') {
    return { type: keyword, from, to: from + keyword.length };
  }
  const name = matchAt(FIELD, text, from)?.[1]?.toLowerCase() ?? '';
  // With a digit in it, an unknown name is more likely a host before its port.
  const field = /^\D+$/.test(name) || FIELDS.some((it) => it.name === name) ? name : null;
  let value = field
    ? readValue(text, from + field.length + 1, LISTED)
    : readValue(text, from, WORD);
  const values = [value];
  while (field !== null && text.charAt(value.to) === ',') {
    value = readValue(text, value.to + 1, LISTED);
    values.push(value);
  }
  return { type: 'term', from, to: value.to, field, values };
}

function readValue(text: string, from: number, bare: RegExp): Value {
  const quoted = matchAt(QUOTED, text, from);
  const whole = quoted?.[0] ?? matchAt(bare, text, from)?.[0] ?? '';
  // A backslash escapes a quote, a star or itself. Before anything else it is just a backslash.
  const pattern = (quoted?.[1] ?? whole).replace(/\\(["*\\])?/g, (_, escaped?: string) =>
    patternOf([escaped ?? '\\']),
  );
  const quotes = quoted ? (quoted[2] ? 'closed' : 'unclosed') : 'none';
  return { from, to: from + whole.length, pattern: pattern.normalize('NFC'), quotes };
}
