import { useState } from 'react';
import type { ListView } from './list-view.ts';

export interface Selection<Row> {
  /** The rows that were picked, on any page, as they were then. */
  rows: ReadonlyMap<string, Row>;
  /** Everything that matches the filter, whatever was picked. */
  isAll: boolean;
  isEmpty: boolean;
  pick: (rows: ReadonlyMap<string, Row>) => void;
  pickAll: () => void;
  clear: () => void;
}

const NOT_THE_FILTER = { page: 0, limit: 0, sort: 0, order: 0, open: 0, in: 0 };
const NOTHING = { rows: new Map<string, never>(), isAll: false };

/** A list's selection. It lasts through paging and sorting, and ends when the filter changes. */
export function useSelection<Row>(view: ListView): Selection<Row> {
  const key = JSON.stringify({ ...view.params, ...NOT_THE_FILTER });
  const [state, setState] = useState<Pick<Selection<Row>, 'rows' | 'isAll'> & { key: string }>({
    ...NOTHING,
    key,
  });
  if (state.key !== key) setState({ ...NOTHING, key });
  const { rows, isAll } = state.key === key ? state : NOTHING;
  return {
    rows,
    isAll,
    isEmpty: !isAll && rows.size === 0,
    pick: (picked) => setState({ key, rows: picked, isAll: false }),
    pickAll: () => setState({ ...NOTHING, key, isAll: true }),
    clear: () => setState({ ...NOTHING, key }),
  };
}
