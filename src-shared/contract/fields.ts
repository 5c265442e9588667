import { z } from 'zod';

/** A flag in a query string, where it is text, or in JSON. */
export const Switch = z.union([z.boolean(), z.stringbool()]);

/** A form sends an empty field as empty text. */
export const orBlank = <Value extends z.ZodType>(
  value: Value,
): z.ZodType<z.output<Value> | null, z.input<Value> | null> =>
  z.preprocess(
    (typed: z.input<Value> | null) => (typeof typed === 'string' && !typed.trim() ? null : typed),
    value.nullable(),
  );

/** A list, or text with commas or spaces between its entries. Empty entries are dropped. */
export const Entries = z
  .union([z.string().max(100_000), z.array(z.string().max(1000).nullable()).max(1000)])
  .transform((given) => {
    const entries = typeof given === 'string' ? given.split(/[\s,;]+/) : given;
    return [...new Set(entries.map((entry) => entry?.trim() ?? '').filter(Boolean))];
  });

export const Revision = z
  .int()
  .min(1)
  .optional()
  .describe('The revision that the edit is based on. Left out, it overwrites without a conflict');
