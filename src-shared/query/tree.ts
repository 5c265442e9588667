import { z } from 'zod';
import { text } from '../contract/call.ts';
import { LIMITS } from '../contract/limits.ts';

export const TextField = z.enum([
  'module',
  'magnitude',
  'issue',
  'title',
  'host',
  'url',
  'location',
  'cves',
  'tags',
]);
export type TextField = z.output<typeof TextField>;

export const NumberField = z.enum(['port', 'cvss']);
export type NumberField = z.output<typeof NumberField>;

/** A question about an event, as it is stored. Text is compared without regard to case. */
export type Query =
  | { op: 'and' | 'or'; of: Query[] }
  | { op: 'not'; of: Query }
  | { op: 'in'; field: TextField; values: string[] }
  /** In the pattern, `*` stands for any run of characters. */
  | { op: 'like'; field: TextField; pattern: string }
  /** Both ends are included; a null end is open. */
  | { op: 'range'; field: NumberField; min: number | null; max: number | null };

const Value = text(LIMITS.queryCharacters);

export const Query: z.ZodType<Query, Query> = z
  .lazy(() =>
    z.union([
      z.object({ op: z.enum(['and', 'or']), of: z.array(Query).min(1) }),
      z.object({ op: z.literal('not'), of: Query }),
      z.object({ op: z.literal('in'), field: TextField, values: z.array(Value).min(1) }),
      z.object({ op: z.literal('like'), field: TextField, pattern: Value }),
      z.object({
        op: z.literal('range'),
        field: NumberField,
        min: z.number().nullable(),
        max: z.number().nullable(),
      }),
    ]),
  )
  .meta({ id: 'Query' });
