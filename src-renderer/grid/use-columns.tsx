import { Button, Menu, MenuDivider, MenuItem, PopoverNext } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import type { GridLayout } from '../../src-shared/host/state.ts';
import { useHost } from '../host/state.ts';
import { tellHost } from '../shell/toasts.ts';
import { fitColumns, type GridColumn } from './column.ts';

const SCROLLBAR_WIDTH = 12;
const UNTOUCHED: GridLayout = { widths: {}, shown: {} };

interface Columns<Row> {
  columns: GridColumn<Row>[];
  resize: (column: GridColumn<Row>, width: number) => void;
  chooser: ReactNode;
}

/** A grid's columns as the user has chosen and sized them, fitted to the room there is. */
export function useColumns<Row>(
  gridName: string,
  all: GridColumn<Row>[],
  room: number,
): Columns<Row> {
  const { grids } = useHost('preferences');
  const layout = grids[gridName] ?? UNTOUCHED;
  const save = (change: Partial<GridLayout>): void =>
    tellHost('setPreferences', { grids: { ...grids, [gridName]: { ...layout, ...change } } });
  const isShown = ({ key, hiddenAtFirst }: GridColumn<Row>): boolean =>
    layout.shown[key] ?? !hiddenAtFirst;
  const chosen = all.filter(isShown).map((column) => {
    const width = layout.widths[column.key];
    return {
      ...column,
      ...(width && { width, grows: undefined }),
      // One that the user has asked for stays.
      ...(layout.shown[column.key] && { givesWay: undefined }),
    };
  });
  const columns = fitColumns(chosen, room - SCROLLBAR_WIDTH);

  const menu = (
    <Menu>
      {all.map((column) => (
        <MenuItem
          key={column.key}
          text={column.name}
          icon={isShown(column) ? 'tick' : 'blank'}
          disabled={isShown(column) && chosen.length === 1}
          shouldDismissPopover={false}
          onClick={() => save({ shown: { ...layout.shown, [column.key]: !isShown(column) } })}
        />
      ))}
      <MenuDivider />
      <MenuItem icon="reset" text="Reset columns" onClick={() => save(UNTOUCHED)} />
    </Menu>
  );
  return {
    columns,
    resize: ({ key }, width) => save({ widths: { ...layout.widths, [key]: Math.round(width) } }),
    chooser: (
      <PopoverNext placement="top-end" arrow={false} content={menu}>
        <Button
          variant="minimal"
          size="small"
          icon="th"
          aria-label="Choose columns"
          title="Choose columns"
        />
      </PopoverNext>
    ),
  };
}
