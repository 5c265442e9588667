import { Button, Dialog, NonIdealState } from '@blueprintjs/core';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import {
  type Recording,
  RECORDING_LIMITS,
  RecordingSort,
} from '../../src-shared/recordings/calls.ts';
import { formatBytes } from '../../src-shared/text/count.ts';
import { apiFor, callQuery } from '../data/calls.ts';
import { Confirm } from '../forms/Confirm.tsx';
import type { GridColumn } from '../grid/column.ts';
import { Grid } from '../grid/Grid.tsx';
import { askedIn, ListParams, useListView } from '../grid/list-view.ts';
import { SearchBox } from '../grid/SearchBox.tsx';
import { useCursor } from '../grid/use-cursor.ts';
import { NoMatch } from '../shell/States.tsx';
import { exactTime } from '../shell/Time.tsx';
import { minutesAndSeconds, Player } from './Player.tsx';

const Params = ListParams.extend({ sort: RecordingSort.catch('started_at') });

const COLUMNS: GridColumn<Recording>[] = [
  {
    key: 'started_at',
    name: 'Started',
    width: 220,
    firstOrder: 'desc',
    text: (it) => exactTime(it.started_at),
  },
  { key: 'user', name: 'User', width: 160, grows: true, text: (it) => it.user_name },
  { key: 'organisation', name: 'Organisation', width: 180, text: (it) => it.org_name },
  {
    key: 'length',
    name: 'Length',
    width: 80,
    look: 'number',
    text: (it) => minutesAndSeconds(Date.parse(it.ended_at) - Date.parse(it.started_at)),
  },
  {
    key: 'stored_bytes',
    name: 'Size',
    width: 90,
    look: 'number',
    firstOrder: 'desc',
    text: (it) => formatBytes(it.stored_bytes),
  },
];

export function RecordingsPage(): ReactNode {
  const view = useListView(Params);
  const cursor = useCursor(view);
  const { q } = view.params;
  const query = useQuery({
    ...callQuery(undefined, 'listRecordings', {
      query: askedIn(view.params),
    }),
    placeholderData: keepPreviousData,
    // Recordings grow without announcing it.
    staleTime: 0,
  });
  // Not in the route, because a restored window would log a replay that nobody asked for.
  const [playing, play] = useState<Recording>();
  const [doomed, setDoomed] = useState<Recording>();

  const deletion: GridColumn<Recording> = {
    key: 'delete',
    name: 'Delete',
    width: 64,
    text: () => null,
    render: (recording) => (
      <Button
        variant="minimal"
        size="small"
        icon="trash"
        aria-label={`Delete the recording of ${recording.user_name}`}
        onClick={(event) => {
          event.stopPropagation();
          setDoomed(recording);
        }}
      />
    ),
  };
  async function remove({ org_id, id }: Recording): Promise<void> {
    await apiFor(undefined)('deleteRecording', { params: { org_id, id } });
    await query.refetch();
  }

  return (
    <div className="column">
      <div className="toolbar">
        <SearchBox view={view} placeholder="Search users and organisations" />
        <span className="muted toolbar-end">
          Kept for {RECORDING_LIMITS.days} days. Each replay is logged.
        </span>
        <Button size="small" icon="refresh" text="Refresh" onClick={() => void query.refetch()} />
      </div>
      <Grid
        noun="recording"
        columns={[...COLUMNS, deletion]}
        query={query}
        view={view}
        cursor={cursor}
        idOf={(recording) => recording.id}
        onOpen={(id) => play(query.data?.items.find((it) => it.id === id))}
        empty={
          q ? (
            <NoMatch what="recordings" onClear={() => view.set({ q: '' })} />
          ) : (
            <NonIdealState
              icon="video"
              title="No recordings"
              description={
                "The session recorder is one of an organisation's feature flags, " +
                'and starts switched off.'
              }
            />
          )
        }
      />
      {playing && (
        <Dialog
          isOpen
          className="player"
          title={`${playing.user_name} in ${playing.org_name}, ${exactTime(playing.started_at)}`}
          onClose={() => play(undefined)}
        >
          <Player recording={playing} />
        </Dialog>
      )}
      {doomed && (
        <Confirm
          action="Delete"
          onClose={() => setDoomed(undefined)}
          onConfirm={() => remove(doomed)}
        >
          Delete the recording of {doomed.user_name} from {exactTime(doomed.started_at)}?
        </Confirm>
      )}
    </div>
  );
}
