import {
  Cell,
  Column,
  ColumnHeaderCell,
  Regions,
  RenderMode,
  SelectionModes,
  Table,
} from '@blueprintjs/table';
import { type ReactNode, useEffect, useRef } from 'react';
import type { GridBodyProps } from './column.ts';

const ROW_HEIGHT = 24;

/** Blueprint's table draws only the rows in view, which keeps a page of 500 light. */
export function BlueprintBody<Row>(props: GridBodyProps<Row>): ReactNode {
  const { columns, rows, cursor, header, cell, rowClass, onResize } = props;
  const box = useRef<HTMLDivElement>(null);
  const table = useRef<Table>(null);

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

  return (
    <div ref={box} className="grid-box">
      <Table
        ref={table}
        numRows={rows.length}
        defaultRowHeight={ROW_HEIGHT}
        columnWidths={columns.map(({ width }) => width)}
        minColumnWidth={24}
        enableRowHeader={false}
        enableRowResizing={false}
        enableBodyContextMenu={false}
        selectionModes={SelectionModes.NONE}
        renderMode={RenderMode.NONE}
        cellRendererDependencies={[props]}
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
