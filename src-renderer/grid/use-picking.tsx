import { type ReactNode, useRef } from 'react';
import { runCommand, useCommand } from '../commands/dispatch.ts';
import type { GridColumn } from './column.ts';
import { useLatest } from './use-latest.ts';
import type { Selection } from './use-selection.ts';

export const CHECK_WIDTH = 28;

export const CHECK_COLUMN: GridColumn<unknown> = {
  key: 'selected',
  name: 'Selected',
  width: CHECK_WIDTH,
  text: () => null,
};

interface Page<Row> {
  rows: Row[];
  /** The cursor's position, or -1. */
  index: number;
  idOf: (row: Row) => string;
  isReady: boolean;
}

interface Picking<Row> {
  isPicked: (row: Row) => boolean;
  /** With Shift, it takes every row from the one picked last. */
  pick: (row: Row, modifiers?: { shiftKey: boolean }) => void;
  rowCheck: (row: Row) => ReactNode;
  pageCheck: ReactNode;
}

/** The keys and ticks by which a page's rows join and leave a selection. */
export function usePicking<Row>(
  selection: Selection<Row>,
  { rows, index, idOf, isReady }: Page<Row>,
): Picking<Row> {
  const anchor = useRef<string>(undefined);
  const isPicked = (row: Row): boolean => selection.isAll || selection.rows.has(idOf(row));
  const hasPage = rows.length > 0 && rows.every(isPicked);
  const current = rows[index];

  function set(some: Row[], isIn: boolean): void {
    // Taking a row out of "everything" leaves the rest of this page.
    const picked = new Map(selection.isAll ? rows.map((row) => [idOf(row), row]) : selection.rows);
    for (const row of some) {
      if (isIn) picked.set(idOf(row), row);
      else picked.delete(idOf(row));
    }
    selection.pick(picked);
  }
  const pick = useLatest((row: Row, modifiers?: { shiftKey: boolean }) => {
    const to = rows.indexOf(row);
    const last = rows.findIndex((it) => idOf(it) === anchor.current);
    const from = modifiers?.shiftKey ? ([last, index].find((at) => at >= 0) ?? to) : to;
    set(rows.slice(Math.min(from, to), Math.max(from, to) + 1), !isPicked(row));
    anchor.current = idOf(row);
  });
  function extend(by: 1 | -1): void {
    const next = rows[index + by];
    // Turning back gives up the row that was taken last.
    if (current && next && isPicked(current) && isPicked(next)) set([current], false);
    else
      set(
        [current, next].filter((row) => row !== undefined),
        true,
      );
    runCommand(by > 0 ? 'nextRow' : 'previousRow');
  }
  const togglePage = (): void => (selection.isAll ? selection.clear() : set(rows, !hasPage));

  useCommand('selectRow', () => current && pick(current), isReady && current !== undefined);
  useCommand('selectDown', () => extend(1), isReady);
  useCommand('selectUp', () => extend(-1), isReady);
  useCommand('selectPage', togglePage, isReady);
  useCommand('clearSelection', selection.clear, !selection.isEmpty);

  return {
    isPicked,
    pick,
    rowCheck: (row) => (
      <Check label="Select the row" isOn={isPicked(row)} onClick={(event) => pick(row, event)} />
    ),
    pageCheck: (
      <Check
        label="Select the page"
        isOn={hasPage}
        isMixed={!hasPage && rows.some(isPicked)}
        onClick={togglePage}
      />
    ),
  };
}

interface CheckProps {
  label: string;
  isOn: boolean;
  isMixed?: boolean;
  onClick: (event: { shiftKey: boolean }) => void;
}

/** The keys do its work, so it leaves the focus where it is. */
const Check = ({ label, isOn, isMixed = false, onClick }: CheckProps): ReactNode => (
  <span className="grid-check" onMouseDown={(event) => event.preventDefault()} onClick={onClick}>
    <input
      ref={(input) => {
        if (input) input.indeterminate = isMixed;
      }}
      type="checkbox"
      readOnly
      tabIndex={-1}
      aria-label={label}
      checked={isOn}
    />
  </span>
);
