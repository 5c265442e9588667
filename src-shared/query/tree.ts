import { z } from 'zod';
import { LIMITS } from '../contract/limits.ts';

/** A number, or a time as it was written: `-7d`, `today`, `2026-01-31`. */
export type Bound = number | string;

/** In a pattern `*` stands for any run of characters, `\*` for a star and `\\` for a backslash. */
export type Condition =
  | { op: 'in'; field: string; values: string[] }
  | { op: 'like'; field: string; pattern: string }
  | { op: 'has'; field: string }
  /** Both ends are included; a null end is open. */
  | { op: 'range'; field: string; min: Bound | null; max: Bound | null }
  | { op: 'above' | 'below'; field: string; bound: Bound }
  /** Found anywhere in the record's text. */
  | { op: 'text'; pattern: string };

/** A query as it is stored. An `and` of nothing is the empty query, which everything matches. */
export type Query = { op: 'and' | 'or'; of: Query[] } | { op: 'not'; of: Query } | Condition;

export const EVERYTHING: Query = { op: 'and', of: [] };

const field = z.string().regex(/^[a-z_\d]{1,40}$/, 'Not a field');
const Value = z.string().min(1).max(LIMITS.queryCharacters);
const Bound = z.union([z.number(), Value]);

/** The shape alone. Whether its fields and values make sense is for the parser to say. */
export const Query: z.ZodType<Query, Query> = z
  .lazy(() =>
    z.union([
      z.object({ op: z.enum(['and', 'or']), of: z.array(Query).min(1) }),
      z.object({ op: z.literal('not'), of: Query }),
      z.object({ op: z.literal('in'), field, values: z.array(Value).min(1) }),
      z.object({ op: z.literal('like'), field, pattern: Value }),
      z.object({ op: z.literal('has'), field }),
      z.object({ op: z.literal('range'), field, min: Bound.nullable(), max: Bound.nullable() }),
      z.object({ op: z.enum(['above', 'below']), field, bound: Bound }),
      z.object({ op: z.literal('text'), pattern: Value }),
    ]),
  )
  .meta({ id: 'Query' });

export function conditionsOf(query: Query): Condition[] {
  if (query.op === 'not') return conditionsOf(query.of);
  return 'of' in query ? query.of.flatMap(conditionsOf) : [query];
}

export const joined = (op: 'and' | 'or', of: Query[]): Query =>
  of.length === 1 && of[0] ? of[0] : { op, of };

/** The literal texts between a pattern's wildcards. */
export function piecesOf(pattern: string): string[] {
  const pieces = [''];
  for (const [token, escaped] of pattern.matchAll(/\\([*\\])|[^]/g)) {
    if (token === '*') pieces.push('');
    else pieces[pieces.length - 1] += escaped ?? token;
  }
  return pieces;
}

export const patternOf = (pieces: string[]): string =>
  pieces.map((piece) => piece.replace(/[*\\]/g, '\\$&')).join('*');
