import { useMemo } from 'react';
import { useSearchParams } from 'react-router';
import { z } from 'zod';
import { Id } from '../../src-shared/contract/call.ts';
import { DEFAULT_PAGE_SIZE, SortOrder } from '../../src-shared/contract/lists.ts';

export const PAGE_SIZES = [DEFAULT_PAGE_SIZE, 100, 500] as const;

/** What every list keeps in its route. A value that makes no sense reads as its default. */
export const ListParams = z.object({
  page: z.coerce.number().int().min(1).catch(1),
  limit: z.coerce.number().pipe(z.literal(PAGE_SIZES)).catch(DEFAULT_PAGE_SIZE),
  sort: z.string().optional(),
  order: SortOrder.catch('desc'),
  q: z.string().catch(''),
  /** The record that is open beside the list. */
  open: z
    .string()
    .regex(/^[\w-]{1,64}$/)
    .optional()
    .catch(undefined),
  /** Its organisation, in a list that spans customers. */
  in: Id.optional().catch(undefined),
});
export type ListParams = z.output<typeof ListParams>;

/** The page, the search and the order, as a list's call names them. */
export const askedIn = <Sort>(
  params: ListParams & { sort: Sort },
): {
  page: number;
  limit: number;
  search: string;
  sort_by: Sort;
  order_by: ListParams['order'];
} => ({
  page: params.page,
  limit: params.limit,
  search: params.q,
  sort_by: params.sort,
  order_by: params.order,
});

export interface ListView<Params extends ListParams = ListParams> {
  params: Params;
  /** Stays the same for as long as the same rows are asked for. */
  key: string;
  /** `replace` is for a correction that the user did not ask for. */
  set(change: Partial<Params>, options?: { replace?: true }): void;
}

export function useListView<Params extends ListParams>(
  schema: z.ZodType<Params>,
): ListView<Params> {
  const [search, setSearch] = useSearchParams();
  const params = useMemo(() => schema.parse(Object.fromEntries(search)), [schema, search]);

  function set(change: Partial<Params>, options: { replace?: true } = {}): void {
    const next = new URLSearchParams(location.search);
    const defaults: Record<string, unknown> = { ...schema.parse({}) };
    const names = Object.keys(change).filter((name) => name !== 'in');
    // Any other search, filter, order or size starts again from the first page.
    if (names.some((name) => name !== 'open')) next.delete('page');
    for (const [name, value] of Object.entries<unknown>(change)) {
      const isSet =
        (typeof value === 'string' || typeof value === 'number') && value !== defaults[name];
      if (isSet) next.set(name, String(value));
      else next.delete(name);
    }
    // Typing a search and stepping through records would bury the history.
    const replace =
      options.replace ?? names.every((name) => name === 'q' || (name === 'open' && params.open));
    setSearch(next, { replace, flushSync: !options.replace });
  }

  return { params, set, key: JSON.stringify({ ...params, open: null, in: null }) };
}
