import { useState } from 'react';
import { steady, type Steadied } from './steady-rows.ts';

interface Source<Row> {
  /** Undefined while the rows for this view are still loading. */
  latest: Row[] | undefined;
  viewKey: string;
  pageSize: number;
  idOf: (row: Row) => string;
  /** Whether a cursor or the pointer is on a row. */
  isInUse: boolean;
}

/** The rows on screen. They stay while others load, and hold still while they are in use. */
export function useRows<Row>(
  source: Source<Row>,
): Steadied<Row> & { viewKey: string; showHeld: () => void } {
  const { latest, viewKey, pageSize, idOf, isInUse } = source;
  const [state, setState] = useState({ rows: latest ?? [], held: 0, latest, viewKey });
  let shown = state;
  if (latest && (latest !== state.latest || viewKey !== state.viewKey)) {
    const holdsStill = isInUse && viewKey === state.viewKey;
    const steadied = holdsStill
      ? steady(state.rows, latest, idOf, pageSize)
      : { rows: latest, held: 0 };
    shown = { ...steadied, latest, viewKey };
    setState(shown);
  }
  return { ...shown, showHeld: () => setState({ ...shown, rows: shown.latest ?? [], held: 0 }) };
}
