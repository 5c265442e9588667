import './takedowns.css';
import { NonIdealState } from '@blueprintjs/core';
import type { ReactElement, ReactNode } from 'react';
import { Link } from 'react-router';
import { z } from 'zod';
import { write } from '../../src-shared/contract/permissions.ts';
import { MODULE_NAMES } from '../../src-shared/events/modules.ts';
import { priorityLabel } from '../../src-shared/incidents/lifecycle.ts';
import { TakedownSort } from '../../src-shared/takedowns/calls.ts';
import {
  TAKEDOWN_STATUSES,
  TakedownStatus,
  UNDER_WAY,
} from '../../src-shared/takedowns/lifecycle.ts';
import type { Takedown } from '../../src-shared/takedowns/takedown.ts';
import { GROUND_NAMES } from '../../src-shared/takedowns/templates.ts';
import { count } from '../../src-shared/text/count.ts';
import { useCall } from '../data/calls.ts';
import { PriorityMark } from '../events/Marks.tsx';
import { ActionButton } from '../forms/ActionButton.tsx';
import { Picker } from '../forms/Picker.tsx';
import type { GridColumn } from '../grid/column.ts';
import { Grid } from '../grid/Grid.tsx';
import { ListParams, useListView } from '../grid/list-view.ts';
import { RangeParam, RangePicker } from '../grid/RangePicker.tsx';
import { SearchBox } from '../grid/SearchBox.tsx';
import { timeColumn } from '../grid/time-column.tsx';
import { useCursor } from '../grid/use-cursor.ts';
import { useSelection } from '../grid/use-selection.ts';
import { OfflineNotice } from '../scans/OfflineNotice.tsx';
import { routeIn, useWhyNot } from '../session/current.ts';
import { ListAndDetail } from '../shell/ListAndDetail.tsx';
import { NoMatch, PageTitle } from '../shell/States.tsx';
import { timeZone } from '../shell/Time.tsx';
import { BulkBar } from './Moves.tsx';
import { RequestDialog } from './RequestDialog.tsx';
import { formatSpan, needOf, SightMark, sightText, TakedownMark } from './TakedownMarks.tsx';
import { TakedownPane } from './TakedownPane.tsx';
import { DownloadMenu } from '../reports/DownloadMenu.tsx';

const Shown = z.enum(['all', 'open', ...TakedownStatus.options]);
const Params = ListParams.extend({
  sort: TakedownSort.catch('number'),
  status: Shown.catch('all'),
  requested: RangeParam,
  completed: RangeParam,
});
const UNFILTERED = { q: '', status: 'all', requested: undefined, completed: undefined } as const;
const CHOICES = Shown.options.map((value) => ({
  value,
  label: value === 'all' ? 'All' : value === 'open' ? 'Not ended' : TAKEDOWN_STATUSES[value].name,
}));

const tookOf = ({ completed_at, offline_since, created_at }: Takedown): string | null =>
  completed_at && formatSpan(Date.parse(offline_since ?? completed_at) - Date.parse(created_at));

const COLUMNS: GridColumn<Takedown>[] = [
  {
    key: 'number',
    name: 'ID',
    width: 64,
    look: 'mono',
    firstOrder: 'desc',
    text: (it) => it.display_id,
  },
  {
    key: 'priority',
    name: 'Priority',
    width: 62,
    firstOrder: 'asc',
    givesWay: 5,
    text: (it) => priorityLabel(it.priority),
    render: (it) => <PriorityMark priority={it.priority} />,
  },
  {
    key: 'host',
    name: 'Suspect URL',
    width: 200,
    grows: true,
    look: 'mono',
    firstOrder: 'asc',
    text: (it) => it.suspect_url,
  },
  {
    key: 'status',
    name: 'Status',
    width: 104,
    firstOrder: 'asc',
    text: (it) => TAKEDOWN_STATUSES[it.status].name,
    render: (it) => <TakedownMark status={it.status} />,
  },
  {
    key: 'sight',
    name: 'Site',
    width: 140,
    givesWay: 7,
    text: sightText,
    render: (it) => <SightMark takedown={it} />,
  },
  { key: 'needs', name: 'Needs', width: 76, givesWay: 6, text: needOf },
  timeColumn('next_chase_at', 'Next chase', { width: 80, givesWay: 4 }),
  { key: 'took', name: 'Took', width: 70, look: 'number', givesWay: 2, text: tookOf },
  { key: 'ground', name: 'Ground', width: 88, givesWay: 1, text: (it) => GROUND_NAMES[it.ground] },
  timeColumn('created_at', 'Requested', { width: 80, givesWay: 3 }),
  {
    key: 'by',
    name: 'Requested by',
    width: 130,
    hiddenAtFirst: true,
    text: (it) => it.requested_by,
  },
  {
    key: 'module',
    name: 'Module',
    width: 140,
    hiddenAtFirst: true,
    text: (it) => MODULE_NAMES[it.menu_key],
  },
  {
    key: 'original',
    name: 'Original domain',
    width: 160,
    hiddenAtFirst: true,
    look: 'mono',
    text: (it) => it.original_domain,
  },
];

export function TakedownsPage(): ReactNode {
  const view = useListView(Params);
  const cursor = useCursor(view);
  const selection = useSelection<Takedown>(view);
  const { page, limit, q, sort, order, status, requested, completed, open } = view.params;
  const statuses: TakedownStatus[] =
    status === 'all' ? [] : status === 'open' ? ['requested', ...UNDER_WAY] : [status];
  const asked = {
    search: q,
    status: statuses,
    requested,
    completed,
    sort_by: sort,
    order_by: order,
  };
  const query = useCall(
    'listTakedowns',
    { body: { ...asked, page, limit, time_zone: timeZone() } },
    { keepPrevious: true },
  );
  const { credits = null, waiting = [] } = useCall('getTakedownStanding', {}).data ?? {};
  const whyNot = useWhyNot(write('takedowns'));
  const show = (id: string | undefined): void => view.set({ open: id });
  const close = (): void => show(undefined);
  const request = (text: string): ReactElement => (
    <ActionButton intent="primary" icon="plus" text={text} disabledBecause={whyNot}>
      {(onClose) => <RequestDialog onRequested={show} onClose={onClose} />}
    </ActionButton>
  );
  return (
    <div className="column">
      <PageTitle>Takedowns</PageTitle>
      <div className="toolbar">
        <SearchBox view={view} placeholder="Address or ID" />
        <Picker
          name="Status"
          choices={CHOICES}
          selected={status}
          onPick={(it) => view.set({ status: it })}
        />
        <RangePicker
          name="Requested"
          selected={requested}
          onPick={(it) => view.set({ requested: it })}
        />
        {(status === 'completed' || completed) && (
          <RangePicker
            name="Completed"
            selected={completed}
            onPick={(it) => view.set({ completed: it })}
          />
        )}
        <span className="row toolbar-end">
          {credits !== null && (
            <span className={credits ? 'muted' : 'danger'}>{count(credits, 'credit')} left</span>
          )}
          <DownloadMenu of={{ type: 'takedowns', ...asked }} />
          {request('Request a takedown…')}
        </span>
      </div>
      <OfflineNotice so="no public site is watched and no contact is found" />
      {waiting.length > 0 && (
        <div className="scan-notice row wrap" role="note">
          Waiting for approval:
          {waiting.map(({ org_id, name, total }) => (
            <Link key={org_id} to={routeIn(org_id, '/takedowns?status=requested')}>
              {name} ({total})
            </Link>
          ))}
        </div>
      )}
      <ListAndDetail
        onClose={close}
        detail={open && <TakedownPane key={open} id={open} onClose={close} />}
      >
        <Grid
          noun="takedown"
          columns={COLUMNS}
          query={query}
          view={view}
          cursor={cursor}
          selection={selection}
          idOf={(it) => it.id}
          onOpen={show}
          empty={
            q || status !== 'all' || requested || completed ? (
              <NoMatch what="takedowns" onClear={() => view.set(UNFILTERED)} />
            ) : (
              <NonIdealState
                icon="take-action"
                title="No takedowns yet"
                description={
                  'Give Picket an address, here or with Shift+T on an event. ' +
                  'It keeps the evidence, finds whom to ask and drafts the notices. ' +
                  'Nothing is sent until you approve it.'
                }
                action={request('Request the first…')}
              />
            )
          }
        />
        {selection.rows.size > 0 && <BulkBar selection={selection} />}
      </ListAndDetail>
    </div>
  );
}
