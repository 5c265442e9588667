import {
  Cell,
  Column,
  ColumnHeaderCell,
  Regions,
  RenderMode,
  SelectionModes,
  Table,
} from '@blueprintjs/table';
import { type Atom, atom, useAtomValue, useSetAtom } from 'jotai';
import {
  memo,
  type ReactNode,
  useDeferredValue,
  useEffect,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from 'react';
import type { GridBodyProps } from './column.ts';

const ROW_HEIGHT = 24;

interface Drawing {
  draw: () => ReactNode;
  drawnFrom: unknown[];
}

/** Drawing the table takes longer than a key press may, so it is done only when it would differ. */
const Drawn = memo(
  ({ draw }: Drawing): ReactNode => draw(),
  (before, after) =>
    before.drawnFrom.length === after.drawnFrom.length &&
    before.drawnFrom.every((each, index) => Object.is(each, after.drawnFrom[index])),
);

/** When the cursor moves, only the cells that it leaves and enters hear of it. */
function UnderCursor({
  cursor,
  index,
  children,
}: {
  cursor: Atom<number>;
  index: number;
  children: ReactNode;
}): ReactNode {
  const isCursor = useAtomValue(
    useMemo(() => atom((get) => get(cursor) === index), [cursor, index]),
  );
  return <div className={isCursor ? 'is-cursor' : undefined}>{children}</div>;
}

/** Blueprint's table draws only the rows in view, which keeps a page of 500 light. */
export function BlueprintBody<Row>(props: GridBodyProps<Row>): ReactNode {
  const { columns, rows, cursor, header, cell, rowClass, onResize, drawnFrom } = props;
  const box = useRef<HTMLDivElement>(null);
  const table = useRef<Table>(null);
  const [cursorAtom] = useState(() => atom(cursor));
  const moveCursor = useSetAtom(cursorAtom);
  useLayoutEffect(() => moveCursor(cursor), [cursor, moveCursor]);

  useEffect(() => {
    // Measuring now would lay the page out once more than painting it will.
    const frame = requestAnimationFrame(() => {
      const scroller = box.current?.querySelector(
        '.bp6-table-quadrant-main .bp6-table-quadrant-scroll-container',
      );
      if (!scroller || cursor < 0) return;
      const top = cursor * ROW_HEIGHT;
      const below = top + 3 * ROW_HEIGHT - scroller.clientHeight - scroller.scrollTop;
      if (top < scroller.scrollTop) table.current?.scrollToRegion(Regions.row(cursor));
      else if (below > 0) table.current?.scrollByOffset({ left: 0, top: below });
    });
    return () => cancelAnimationFrame(frame);
  }, [cursor]);

  const draw = (): ReactNode => (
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
                <>
                  <UnderCursor cursor={cursorAtom} index={index}>
                    {row && cell(row, column)}
                  </UnderCursor>
                </>
              </Cell>
            );
          }}
        />
      ))}
    </Table>
  );
  // What else a key has changed, such as the open record, is painted first.
  const drawing = useDeferredValue<Drawing>({ draw, drawnFrom });
  return (
    <div ref={box} className="grid-box">
      <Drawn {...drawing} />
    </div>
  );
}
