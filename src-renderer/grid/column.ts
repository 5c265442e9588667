import type { ReactNode } from 'react';

export interface GridColumn<Row> {
  /** Also what the list is sorted by, if `firstOrder` is given. */
  key: string;
  name: string;
  width: number;
  /** Takes the width that the others leave, until the user sizes it. */
  grows?: true;
  /** Makes it sortable; the first click sorts this way. */
  firstOrder?: 'asc' | 'desc';
  hiddenAtFirst?: true;
  /** A headline is bold while its row is unread. */
  look?: 'mono' | 'number' | 'headline';
  /** The cell as it is copied and, unless there is a `render`, shown. It may be hostile. */
  text: (row: Row) => string | null;
  render?: (row: Row) => ReactNode;
}

/** What the two ways of drawing a grid are given. */
export interface GridBodyProps<Row> {
  label: string;
  columns: GridColumn<Row>[];
  rows: Row[];
  idOf: (row: Row) => string;
  cursor: number;
  sortOf: (column: GridColumn<Row>) => 'ascending' | 'descending' | undefined;
  header: (column: GridColumn<Row>) => ReactNode;
  cell: (row: Row, column: GridColumn<Row>) => ReactNode;
  rowClass: (row: Row) => string;
  onResize: (column: GridColumn<Row>, width: number) => void;
}
