import { NonIdealState } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { MODULE_NAMES } from '../../src-shared/events/modules.ts';
import { OUTCOME_NAMES, type Rescan, RescanOutcome } from '../../src-shared/scans/rescan.ts';
import { SCAN_STATES } from '../../src-shared/scans/scan.ts';
import { useCall } from '../data/calls.ts';
import { EventPane } from '../events/EventPane.tsx';
import { choicesOrAll, Picker } from '../forms/Picker.tsx';
import type { GridColumn } from '../grid/column.ts';
import { ListParams, useListView } from '../grid/list-view.ts';
import { RecordList } from '../grid/RecordList.tsx';
import { SearchBox } from '../grid/SearchBox.tsx';
import { NoMatch, PageTitle } from '../shell/States.tsx';
import { Time } from '../shell/Time.tsx';
import { formatDuration, OutcomeMark, placeOf, ScanStateMark } from './ScanMarks.tsx';

const Params = ListParams.extend({ outcome: RescanOutcome.optional().catch(undefined) });
const OUTCOMES = choicesOrAll(RescanOutcome.options, OUTCOME_NAMES);

const COLUMNS: GridColumn<Rescan>[] = [
  { key: 'id', name: 'Rescan ID', width: 80, look: 'mono', text: (it) => it.display_id },
  { key: 'title', name: 'Issue', width: 170, grows: true, text: (it) => it.title },
  { key: 'module', name: 'Module', width: 80, givesWay: 3, text: (it) => MODULE_NAMES[it.module] },
  { key: 'host', name: 'Host', width: 170, look: 'mono', givesWay: 6, text: placeOf },
  {
    key: 'status',
    name: 'Status',
    width: 104,
    givesWay: 7,
    text: (it) => SCAN_STATES[it.status].name,
    render: (it) => <ScanStateMark state={it.status} />,
  },
  {
    key: 'outcome',
    name: 'Outcome',
    width: 130,
    text: (it) => it.outcome && OUTCOME_NAMES[it.outcome],
    render: (it) => it.outcome && <OutcomeMark outcome={it.outcome} />,
  },
  {
    key: 'issues',
    name: 'Issues',
    width: 56,
    look: 'number',
    givesWay: 2,
    text: (it) => it.issues_identified?.toString() ?? null,
  },
  {
    key: 'duration',
    name: 'Duration',
    width: 76,
    look: 'number',
    givesWay: 1,
    text: (it) => (it.duration === null ? null : formatDuration(it.duration)),
  },
  {
    key: 'by',
    name: 'Rescanned by',
    width: 120,
    givesWay: 4,
    text: (it) => (it.is_follow_up ? 'Follow-up scan' : it.rescanned_by),
  },
  {
    key: 'at',
    name: 'Rescanned on',
    width: 104,
    givesWay: 5,
    text: (it) => it.rescanned_at,
    render: (it) => <Time at={it.rescanned_at} />,
  },
  { key: 'note', name: 'Note', width: 300, hiddenAtFirst: true, text: (it) => it.note },
];

export function RescansPage(): ReactNode {
  const view = useListView(Params);
  const { page, limit, q, outcome } = view.params;
  const query = useCall(
    'listRescans',
    { query: { page, limit, search: q, outcome } },
    { keepPrevious: true },
  );
  function pane(id: string, onClose: () => void): ReactNode {
    const rescan = query.data?.items.find((it) => it.id === id);
    const eventId = rescan?.new_event_id ?? rescan?.event_id;
    return eventId && <EventPane key={eventId} id={eventId} onClose={onClose} />;
  }
  return (
    <>
      <PageTitle>Rescan History</PageTitle>
      <RecordList
        noun="rescan"
        columns={COLUMNS}
        query={query}
        view={view}
        pane={pane}
        toolbar={
          <>
            <SearchBox view={view} placeholder="Issue, host or rescan ID" />
            <Picker
              name="Outcome"
              choices={OUTCOMES}
              selected={outcome}
              onPick={(value) => view.set({ outcome: value })}
            />
          </>
        }
        empty={
          q || outcome ? (
            <NoMatch what="rescans" onClear={() => view.set({ q: '', outcome: undefined })} />
          ) : (
            <NonIdealState
              icon="refresh"
              title="No rescans yet"
              description="Open a finding of a scan and press Shift+R to see whether it has been fixed."
            />
          )
        }
      />
    </>
  );
}
