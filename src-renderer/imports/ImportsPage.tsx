import type { ReactNode } from 'react';
import { type Import, ImportCounts } from '../../src-shared/imports/import.ts';
import { formatBytes, formatNumber } from '../../src-shared/text/count.ts';
import { revealInvisible } from '../../src-shared/text/evidence.ts';
import { useCall } from '../data/calls.ts';
import type { GridColumn } from '../grid/column.ts';
import { Grid } from '../grid/Grid.tsx';
import { ListParams, useListView } from '../grid/list-view.ts';
import { useCursor } from '../grid/use-cursor.ts';
import { ListAndDetail } from '../shell/ListAndDetail.tsx';
import { PaneBar } from '../shell/PaneBar.tsx';
import { PageTitle } from '../shell/States.tsx';
import { Time } from '../shell/Time.tsx';
import { COUNT_NAMES, ImportResult } from './ImportResult.tsx';
import { ImportButton, NothingYet } from './NothingYet.tsx';

const stateOf = ({ state, progress }: Import): string =>
  ({
    queued: 'Waiting',
    running: `${Math.round(progress * 100)}%`,
    done: 'Done',
    failed: 'Stopped',
    cancelled: 'Cancelled',
  })[state];

const COLUMNS: GridColumn<Import>[] = [
  { key: 'name', name: 'File', width: 200, grows: true, text: (it) => it.name },
  {
    key: 'state',
    name: 'State',
    width: 84,
    text: stateOf,
    render: (it) => <span className={it.problem ? 'danger' : ''}>{stateOf(it)}</span>,
  },
  { key: 'format', name: 'Format', width: 90, text: (it) => it.format },
  ...ImportCounts.keyof().options.map((key): GridColumn<Import> => ({
    key,
    name: COUNT_NAMES[key],
    width: 78,
    look: 'number',
    text: (it) => formatNumber(it[key]),
  })),
  {
    key: 'incidents',
    name: 'Incidents',
    width: 78,
    look: 'number',
    text: (it) => formatNumber(it.incidents),
  },
  {
    key: 'size',
    name: 'Size',
    width: 84,
    look: 'number',
    hiddenAtFirst: true,
    text: (it) => formatBytes(it.size),
  },
  { key: 'by', name: 'By', width: 150, text: (it) => it.created_by_name },
  {
    key: 'created_at',
    name: 'Started',
    width: 84,
    text: (it) => it.created_at,
    render: (it) => <Time at={it.created_at} />,
  },
];

export function ImportsPage(): ReactNode {
  const view = useListView(ListParams);
  const cursor = useCursor(view);
  const { page, limit, open } = view.params;
  const query = useCall('listImports', { query: { page, limit } }, { keepPrevious: true });
  const close = (): void => view.set({ open: undefined });
  return (
    <div className="column">
      <PageTitle>Imports</PageTitle>
      <div className="toolbar">
        <ImportButton size="small" />
        <span className="muted">
          or drop files anywhere, or run <span className="mono">picket import FILE</span>
        </span>
      </div>
      <ListAndDetail
        onClose={close}
        detail={open && <ImportPane key={open} id={open} onClose={close} />}
      >
        <Grid
          noun="import"
          columns={COLUMNS}
          query={query}
          view={view}
          cursor={cursor}
          idOf={(it) => it.id}
          onOpen={(id) => view.set({ open: id })}
          empty={<NothingYet title="No imports yet" />}
        />
      </ListAndDetail>
    </div>
  );
}

function ImportPane({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  const run = useCall('getImport', { params: { id } }).data;
  return (
    <article className="pane" aria-label="Import">
      <header>
        <PaneBar onClose={onClose}>
          <span className="muted">
            {run && `${formatBytes(run.size)}, from ${run.created_by_name}`}
          </span>
        </PaneBar>
        <h1>{revealInvisible(run?.name ?? 'Import')}</h1>
        <ImportResult id={id} />
      </header>
    </article>
  );
}
