import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { useCommand } from '../commands/dispatch.ts';
import type { ListView } from './list-view.ts';

export interface Cursor {
  /** The record under the cursor, which is the open one if any is. */
  id: string | undefined;
  moveTo: (id: string | undefined) => void;
}

/** The cursor follows a record, not a position. A page holds it, to act on it with commands. */
export function useCursor(view: ListView): Cursor {
  const { open } = view.params;
  const [marked, mark] = useState(open);
  if (open && open !== marked) mark(open);
  return { id: open ?? marked, moveTo: (id) => (open ? view.set({ open: id }) : mark(id)) };
}

interface Rows {
  ids: string[];
  /** The view that these rows belong to. */
  viewKey: string;
  /** Each is there only if there is such a page. */
  nextPage: (() => void) | undefined;
  previousPage: (() => void) | undefined;
}

/** Moves a cursor through the rows by j and k, across pages too. Gives its position, or -1. */
export function useCursorKeys(
  cursor: Cursor,
  { ids, viewKey, nextPage, previousPage }: Rows,
): number {
  const index = ids.indexOf(cursor.id ?? '');
  const last = useRef({ index, viewKey });
  const landing = useRef<number | null>(null);

  const settle = useEffectEvent(() => {
    const before = last.current;
    last.current = { index, viewKey };
    if (before.viewKey !== viewKey) {
      if (landing.current !== null) cursor.moveTo(ids.at(landing.current));
      landing.current = null;
    } else if (index < 0 && before.index >= 0 && cursor.id && !ids.includes(cursor.id)) {
      // Its row has left the list, most often by being closed. The next one takes its place.
      cursor.moveTo(ids[before.index] ?? ids.at(-1));
    }
  });
  const fingerprint = `${viewKey} ${index} ${ids.join()}`;
  useEffect(() => settle(), [fingerprint]);

  function step(by: 1 | -1): void {
    const next = ids[index < 0 ? 0 : index + by];
    const turnPage = by > 0 ? nextPage : previousPage;
    if (next) return cursor.moveTo(next);
    if (!turnPage) return;
    landing.current = by > 0 ? 0 : -1;
    turnPage();
  }
  useCommand('nextRow', () => step(1));
  useCommand('previousRow', () => step(-1));
  return index;
}
