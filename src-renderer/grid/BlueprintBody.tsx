import {
  Cell,
  Column,
  ColumnHeaderCell,
  Regions,
  RenderMode,
  SelectionModes,
  Table,
} from '@blueprintjs/table';
import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from 'react';
import type { GridBodyProps } from './column.ts';

const ROW_HEIGHT = 24;
const SCROLLBAR_WIDTH = 12;

/** Blueprint's table draws only the rows in view, which keeps a page of 500 light. */
export function BlueprintBody<Row>(props: GridBodyProps<Row>): ReactNode {
  const { columns, rows, cursor, header, cell, rowClass, onResize } = props;
  const box = useRef<HTMLDivElement>(null);
  const table = useRef<Table>(null);
  const [room, setRoom] = useState(0);

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setRoom(entry?.contentRect.width ?? 0));
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);

  useEffect(() => {
    const scroller = box.current?.querySelector(
      '.bp6-table-quadrant-main .bp6-table-quadrant-scroll-container',
    );
    if (!scroller || cursor < 0) return;
    const top = cursor * ROW_HEIGHT;
    const below = top + 3 * ROW_HEIGHT - scroller.clientHeight - scroller.scrollTop;
    if (top < scroller.scrollTop) table.current?.scrollToRegion(Regions.row(cursor));
    else if (below > 0) table.current?.scrollByOffset({ left: 0, top: below });
  }, [cursor]);

  const spare = Math.max(
    0,
    Math.floor(room) - SCROLLBAR_WIDTH - columns.reduce((sum, it) => sum + it.width, 0),
  );
  return (
    <div ref={box} className="grid-box">
      <Table
        ref={table}
        numRows={rows.length}
        defaultRowHeight={ROW_HEIGHT}
        columnWidths={columns.map(({ width, grows }) => width + (grows ? spare : 0))}
        minColumnWidth={24}
        enableRowHeader={false}
        enableRowResizing={false}
        enableBodyContextMenu={false}
        selectionModes={SelectionModes.NONE}
        renderMode={RenderMode.NONE}
        cellRendererDependencies={[props, spare]}
        onColumnWidthChanged={(index, width) => columns[index] && onResize(columns[index], width)}
      >
        {columns.map((column) => (
          <Column
            key={column.key}
            id={column.key}
            columnHeaderCellRenderer={() => (
              <ColumnHeaderCell name={column.name} nameRenderer={() => <>{header(column)}</>} />
            )}
            cellRenderer={(index) => {
              const row = rows[index];
              return (
                <Cell className={row && rowClass(row)} truncated={false}>
                  <>{row && cell(row, column)}</>
                </Cell>
              );
            }}
          />
        ))}
      </Table>
    </div>
  );
}
