import { z } from 'zod';
import { LIMITS } from './limits.ts';

export const DEFAULT_PAGE_SIZE = 25;

export const Paging = z.object({
  page: z.coerce.number<number>().int().min(1, 'Page must be at least 1').max(1e9).default(1),
  limit: z.coerce
    .number<number>()
    .int()
    .min(1)
    .max(LIMITS.pageRows, `A page holds at most ${LIMITS.pageRows} rows`)
    .default(DEFAULT_PAGE_SIZE),
});
export type Paging = z.output<typeof Paging>;

export const SortOrder = z.enum(['asc', 'desc']);
export type SortOrder = z.output<typeof SortOrder>;

export interface Page<Item> extends Paging {
  items: Item[];
  total: number;
}

export const pageOf = <Item>(item: z.ZodType<Item>): z.ZodType<Page<Item>> =>
  z.object({ items: z.array(item), total: z.int(), page: z.int(), limit: z.int() });

/** An optional filter that takes one value or several. Read it with `listed`. */
export const oneOrMany = <Value>(
  value: z.ZodType<Value, Value>,
): z.ZodOptional<z.ZodNullable<z.ZodType<Value | Value[], Value | Value[]>>> =>
  z.union([value, z.array(value).max(LIMITS.pageRows)]).nullish();

export function listed<Value>(filter: Value | Value[] | null | undefined): Value[] {
  if (filter === null || filter === undefined) return [];
  return Array.isArray(filter) ? filter : [filter];
}

/** A page of a list that is already in memory. */
export const pageFrom = <Item>(all: Item[], { page, limit }: Paging): Page<Item> => ({
  items: all.slice((page - 1) * limit, page * limit),
  total: all.length,
  page,
  limit,
});
