import { AnchorButton, NonIdealState } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { ASSET_KINDS, AssetKind, HOST_KINDS } from '../../src-shared/assets/kinds.ts';
import { DiscoveredSort } from '../../src-shared/assets/calls.ts';
import {
  type DiscoveredAsset,
  type ReviewOutcome,
  ReviewState,
} from '../../src-shared/assets/discovered.ts';
import { SortOrder } from '../../src-shared/contract/lists.ts';
import { write } from '../../src-shared/contract/permissions.ts';
import { count, formatNumber } from '../../src-shared/text/count.ts';
import { useCommand } from '../commands/dispatch.ts';
import { useCall, useWrite } from '../data/calls.ts';
import { Picker } from '../forms/Picker.tsx';
import type { GridColumn } from '../grid/column.ts';
import { Grid } from '../grid/Grid.tsx';
import { ListParams, useListView } from '../grid/list-view.ts';
import { SearchBox } from '../grid/SearchBox.tsx';
import { timeColumn } from '../grid/time-column.tsx';
import { useCursor } from '../grid/use-cursor.ts';
import { useSelection } from '../grid/use-selection.ts';
import { ImportButton } from '../imports/NothingYet.tsx';
import { useWhyNot } from '../session/current.ts';
import { NoMatch, PageTitle } from '../shell/States.tsx';
import { toast, toastError } from '../shell/toasts.ts';
import { tellOfRefused } from './actions.ts';
import { AssetTabs } from './AssetTabs.tsx';

const Params = ListParams.extend({
  sort: DiscoveredSort.catch('value'),
  order: SortOrder.catch('asc'),
  state: ReviewState.catch('waiting'),
  kind: AssetKind.optional().catch(undefined),
});

const KINDS = [undefined, ...HOST_KINDS, 'port' as const, 'web-app' as const].map((value) => ({
  value,
  label: value ? ASSET_KINDS[value].plural : 'All',
}));

const STATES: Record<ReviewState, { label: string; done: string; none: string }> = {
  waiting: { label: 'To review', done: 'Put back', none: 'Nothing to review' },
  accepted: { label: 'Accepted', done: 'Accepted', none: 'None has been accepted' },
  dismissed: { label: 'Dismissed', done: 'Dismissed', none: 'None has been dismissed' },
};

const COLUMNS: GridColumn<DiscoveredAsset>[] = [
  {
    key: 'value',
    name: 'Name',
    width: 260,
    look: 'mono',
    firstOrder: 'asc',
    text: (it) => it.value,
  },
  { key: 'kind', name: 'Kind', width: 90, givesWay: 1, text: (it) => ASSET_KINDS[it.kind].name },
  {
    key: 'addresses',
    name: 'Addresses',
    width: 150,
    look: 'mono',
    text: (it) => it.addresses.join(', '),
  },
  { key: 'sources', name: 'Found by', width: 150, text: (it) => it.sources.join(', ') },
  { key: 'note', name: 'Note', width: 140, grows: true, text: (it) => it.note },
  timeColumn('first_seen_at', 'First seen', { firstOrder: 'desc' }),
  timeColumn('last_seen_at', 'Last seen', { firstOrder: 'desc', givesWay: 2 }),
];

export function DiscoveredPage(): ReactNode {
  const view = useListView(Params);
  const cursor = useCursor(view);
  const selection = useSelection<DiscoveredAsset>(view);
  const { page, limit, sort, order, q, state, kind } = view.params;
  const query = useCall(
    'listDiscoveredAssets',
    { query: { page, limit, state, kind, search: q, sort_by: sort, order_by: order } },
    { keepPrevious: true },
  );
  const review = useWrite('reviewDiscoveredAssets');
  const rows = query.data?.items ?? [];
  const at = rows.findIndex(({ id }) => id === cursor.id);
  const ids = selection.isEmpty
    ? rows.flatMap(({ id }) => (id === cursor.id ? id : []))
    : [...selection.rows.keys()];
  const whyNot =
    useWhyNot(write('assets')) ?? (ids.length === 0 ? 'Select some names first.' : undefined);

  function decide(decision: ReviewState): void {
    const next = rows.slice(at + 1).find(({ id }) => !ids.includes(id));
    function onSuccess({ changed, refused }: ReviewOutcome): void {
      selection.clear();
      if (next && changed > 0) cursor.moveTo(next.id);
      if (changed > 0) toast('success', `${STATES[decision].done} ${count(changed, 'name')}.`);
      tellOfRefused(refused);
    }
    review.mutate(
      { body: { ids, state: decision } },
      { onSuccess, onError: (error) => toastError('Nothing was changed', error) },
    );
  }
  const isReady = !whyNot && !review.isPending;
  useCommand('acceptAssets', () => decide('accepted'), isReady && state !== 'accepted');
  useCommand('dismissAssets', () => decide('dismissed'), isReady && state === 'waiting');
  const action = (decision: ReviewState, text: string): ReactNode => (
    <AnchorButton
      size="small"
      intent={decision === 'accepted' ? 'primary' : 'none'}
      text={text}
      disabled={!isReady}
      title={whyNot}
      onClick={() => decide(decision)}
    />
  );

  return (
    <div className="column">
      <PageTitle>Discovered assets</PageTitle>
      <AssetTabs shown="discovered" />
      <div className="toolbar">
        <SearchBox view={view} placeholder="Search names and addresses" />
        <Picker
          name="Kind"
          choices={KINDS}
          selected={kind}
          onPick={(picked) => view.set({ kind: picked })}
        />
        <Picker
          name="Show"
          choices={ReviewState.options.map((value) => ({ value, label: STATES[value].label }))}
          selected={state}
          onPick={(picked) => view.set({ state: picked })}
        />
        {state !== 'accepted' && (
          <div className="row toolbar-end">
            {!selection.isEmpty && (
              <span className="muted">{formatNumber(ids.length)} selected</span>
            )}
            {state === 'waiting' ? action('dismissed', 'Dismiss') : action('waiting', 'Put back')}
            {action('accepted', 'Accept as assets')}
          </div>
        )}
      </div>
      <Grid
        noun="name"
        columns={COLUMNS}
        query={query}
        view={view}
        cursor={cursor}
        selection={selection}
        idOf={(it) => it.id}
        onOpen={(id) => cursor.moveTo(id)}
        empty={
          q || kind ? (
            <NoMatch what="names" onClear={() => view.set({ q: '', kind: undefined })} />
          ) : (
            <NonIdealState
              icon="search-around"
              title={STATES[state].none}
              description={
                'Run a scan, or import the output of subfinder, amass, httpx or crt.sh, ' +
                'or a list of names. Each new name waits here until you accept or dismiss it.'
              }
              action={<ImportButton />}
            />
          )
        }
      />
    </div>
  );
}
