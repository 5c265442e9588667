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
  /** The view that these rows belong to, and whether another has been asked for since. */
  viewKey: string;
  isOutdated: boolean;
  /** Each is there only if there is such a page. */
  nextPage: (() => void) | undefined;
  previousPage: (() => void) | undefined;
}

/**
 * Moves a cursor through the rows by j and k, across pages too. Gives its position, or -1.
 * Nothing but the user moves it, so a key never lands on a record that they have not seen.
 */
export function useCursorKeys(cursor: Cursor, rows: Rows): number {
  const { ids, viewKey, isOutdated, nextPage, previousPage } = rows;
  const index = ids.indexOf(cursor.id ?? '');
  /** Where the cursor was, so that j goes on from there after its row has left the list. */
  const gap = useRef(0);
  /** Steps taken while the rows to take them in were loading, and the rows left behind. */
  const ahead = useRef({ steps: 0, left: new Set<string>() });

  const arrive = useEffectEvent(() => {
    const { steps, left } = ahead.current;
    const unseen = ids.filter((id) => !left.has(id));
    ahead.current = { steps: 0, left: new Set() };
    gap.current = 0;
    if (steps > 0) cursor.moveTo(unseen[steps - 1] ?? ids.at(-1));
    if (steps < 0) cursor.moveTo(unseen.at(steps) ?? ids[0]);
  });
  useEffect(() => arrive(), [viewKey]);
  useEffect(() => {
    if (index >= 0) gap.current = index;
  }, [index, viewKey]);

  function step(by: 1 | -1): void {
    // Enter is now for the row, and not for the button that was clicked last.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    if (isOutdated || ahead.current.steps !== 0) {
      ahead.current.steps += by;
      return;
    }
    const fromGap = Math.min(Math.max(by > 0 ? gap.current : gap.current - 1, 0), ids.length - 1);
    const next = ids[index < 0 ? fromGap : index + by];
    const turnPage = by > 0 ? nextPage : previousPage;
    if (next) return cursor.moveTo(next);
    if (!turnPage) return;
    ahead.current = { steps: by, left: new Set(ids) };
    turnPage();
  }
  useCommand('nextRow', () => step(1));
  useCommand('previousRow', () => step(-1));
  return index;
}
