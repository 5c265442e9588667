import { z } from 'zod';
import type { Subject } from './fields.ts';
import { QueryFault, tryParse } from './parse.ts';
import { printQuery } from './print.ts';
import { Query } from './tree.ts';

export const faultInWords = ({ message, from }: QueryFault): string =>
  `At character ${from + 1}: ${message}`;

/** A query that arrives as text or as a tree, and is kept as the tree that its text parses to. */
export const storedQuery = (subject: Subject): z.ZodType<Query, Query | string> =>
  z.codec(z.union([z.string().trim().min(1, "Filter query can't be empty"), Query]), Query, {
    decode(input, { issues }) {
      const parsed = tryParse(typeof input === 'string' ? input : printQuery(input), subject);
      if (!(parsed instanceof QueryFault)) return parsed;
      issues.push({ code: 'custom', input, message: faultInWords(parsed) });
      return z.NEVER;
    },
    encode: (query) => query,
  });
