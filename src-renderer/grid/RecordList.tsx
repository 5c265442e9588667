import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Page } from '../../src-shared/contract/lists.ts';
import { ListAndDetail } from '../shell/ListAndDetail.tsx';
import type { GridColumn } from './column.ts';
import { Grid } from './Grid.tsx';
import type { ListView } from './list-view.ts';
import { useCursor } from './use-cursor.ts';

interface Props<Row> {
  noun: string;
  columns: GridColumn<Row>[];
  query: UseQueryResult<Page<Row>>;
  view: ListView;
  toolbar: ReactNode;
  empty: ReactNode;
  pane: (id: string, onClose: () => void) => ReactNode;
}

/** A toolbar, a grid under it, and the open record beside that. */
export function RecordList<Row extends { id: string } | { incident_id: string }>({
  toolbar,
  pane,
  ...grid
}: Props<Row>): ReactNode {
  const { view } = grid;
  const cursor = useCursor(view);
  const { open } = view.params;
  const close = (): void => view.set({ open: undefined });
  return (
    <div className="column">
      <div className="toolbar">{toolbar}</div>
      <ListAndDetail onClose={close} detail={open && pane(open, close)}>
        <Grid
          {...grid}
          cursor={cursor}
          idOf={(row) => ('id' in row ? row.id : row.incident_id)}
          onOpen={(id) => view.set({ open: id })}
        />
      </ListAndDetail>
    </div>
  );
}
