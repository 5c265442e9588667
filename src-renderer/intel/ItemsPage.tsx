import { AnchorButton } from '@blueprintjs/core';
import { type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router';
import { z } from 'zod';
import { write } from '../../src-shared/contract/permissions.ts';
import { rangeName } from '../../src-shared/dashboards/period.ts';
import { ItemSort } from '../../src-shared/intel/calls.ts';
import {
  FEED_MENU_NAMES,
  type FeedItem,
  type Shelf,
  SHELF_PATHS,
} from '../../src-shared/intel/intel.ts';
import { displayEvidence } from '../../src-shared/text/evidence.ts';
import { CUSTOM_RANGE, DaysDialog } from '../forms/DaysDialog.tsx';
import { useCall } from '../data/calls.ts';
import { ActionButton } from '../forms/ActionButton.tsx';
import { Picker } from '../forms/Picker.tsx';
import type { GridColumn } from '../grid/column.ts';
import { askedIn, ListParams, useListView } from '../grid/list-view.ts';
import { RangeParam } from '../grid/RangePicker.tsx';
import { RecordList } from '../grid/RecordList.tsx';
import { SearchBox } from '../grid/SearchBox.tsx';
import { timeColumn } from '../grid/time-column.tsx';
import { useWhyNot } from '../session/current.ts';
import { NoSuchPage, PageTitle } from '../shell/States.tsx';
import { timeZone } from '../shell/Time.tsx';
import { ItemPane } from './ItemPane.tsx';
import { MenuTabs, NoRows, Tick, Ticked, useMenu } from './list-parts.tsx';
import { MailDialog } from './MailDialog.tsx';
import { RELEVANCE, TLP } from './marks.tsx';
import { editorPath } from './paths.ts';

const Params = ListParams.extend({
  sort: ItemSort.catch('published_at'),
  source: z.string().optional(),
  days: z.coerce.number().int().min(1).max(36_500).optional().catch(undefined),
  range: RangeParam,
  relevant: Ticked,
});
const PERIODS = [
  { value: undefined, label: 'Any time' },
  { value: 1, label: 'Last 24 hours' },
  ...[7, 30, 90, 365].map((value) => ({ value, label: `Last ${value} days` })),
];

const columnsOf = (shelf: Shelf): GridColumn<FeedItem>[] => [
  {
    key: 'title',
    name: 'Title',
    width: 220,
    grows: true,
    firstOrder: 'asc',
    text: (it) => it.title,
  },
  RELEVANCE,
  { key: 'menu', name: 'Menu', width: 100, givesWay: 3, text: (it) => FEED_MENU_NAMES[it.menu] },
  { key: 'actors', name: 'Actors', width: 130, givesWay: 4, text: (it) => it.actors.join(', ') },
  {
    key: 'source',
    name: 'Source',
    width: 140,
    givesWay: 5,
    firstOrder: 'asc',
    text: (it) => it.source,
  },
  shelf === 'research' ? TLP : { ...TLP, hiddenAtFirst: true },
  {
    key: 'domain',
    name: 'Domain',
    width: 160,
    look: 'mono',
    hiddenAtFirst: true,
    text: (it) => it.domain,
  },
  {
    key: 'cves',
    name: 'CVEs',
    width: 130,
    look: 'mono',
    hiddenAtFirst: true,
    text: (it) => it.cves.join(', '),
  },
  timeColumn('published_at', 'Published', { width: 104, firstOrder: 'desc' }),
];

const SHELVES = {
  feeds: {
    title: 'Threat feeds',
    noun: 'feed item',
    columns: columnsOf('feeds'),
    hint: 'Leak sites, breach lists, additions to CISA KEV and any RSS or Atom feed arrive here.',
  },
  research: {
    title: 'Research reports',
    noun: 'research report',
    columns: columnsOf('research'),
    hint: 'MISP events and STIX reports and campaigns arrive here. You can also write or upload your own.',
  },
};

export const FeedsPage = (): ReactNode => <ItemsPage shelf="feeds" />;
export const ResearchPage = (): ReactNode => <ItemsPage shelf="research" />;

function ItemsPage({ shelf }: { shelf: Shelf }): ReactNode {
  const { title, noun, columns, hint } = SHELVES[shelf];
  const view = useListView(Params);
  const menu = useMenu();
  const navigate = useNavigate();
  const whyNot = useWhyNot(write('intel'));
  const [isAsking, setAsking] = useState(false);
  const { source, days, range, relevant } = view.params;
  const filter = { source, days, range, time_zone: timeZone(), relevant };
  const query = useCall(
    'listFeedItems',
    { query: { ...askedIn(view.params), ...filter, shelf, menu: menu ?? undefined } },
    { keepPrevious: true },
  );
  const sources = useCall('listFeedItemSources', { query: { shelf } }).data?.items ?? [];
  if (menu === null) return <NoSuchPage />;
  const toolbar = (
    <>
      <SearchBox view={view} placeholder="Words, an actor, a domain or a CVE" />
      <Picker
        name="Source"
        choices={[
          { value: undefined, label: 'All' },
          ...sources.map((value) => ({ value, label: displayEvidence(value) })),
        ]}
        selected={source}
        onPick={(it) => view.set({ source: it })}
      />
      <Picker<number | string | undefined>
        name="Published"
        choices={[
          ...PERIODS,
          ...(range ? [{ value: range, label: rangeName(range) }] : []),
          CUSTOM_RANGE,
        ]}
        selected={range ?? days}
        onPick={(it) => {
          if (it === CUSTOM_RANGE.value) setAsking(true);
          else if (typeof it !== 'string') view.set({ days: it, range: undefined });
        }}
      />
      {isAsking && (
        <DaysDialog
          onClose={() => setAsking(false)}
          onRange={(it) => view.set({ days: undefined, range: it })}
        />
      )}
      <Tick label="Only about us" value={relevant} onChange={(it) => view.set({ relevant: it })} />
    </>
  );
  return (
    <div className="column">
      <PageTitle>{title}</PageTitle>
      <MenuTabs path={SHELF_PATHS[shelf]}>
        {shelf === 'feeds' ? (
          <ActionButton variant="outlined" icon="envelope" text="E-mail frequency…">
            {(onClose) => <MailDialog onClose={onClose} />}
          </ActionButton>
        ) : (
          <AnchorButton
            intent="primary"
            size="small"
            icon="plus"
            text="Write or upload a report"
            disabled={whyNot !== undefined}
            title={whyNot}
            onClick={() => void navigate(editorPath('new'))}
          />
        )}
      </MenuTabs>
      <RecordList
        key={menu}
        noun={noun}
        columns={columns}
        query={query}
        view={view}
        toolbar={toolbar}
        pane={(id, onClose) => <ItemPane key={id} id={id} onClose={onClose} />}
        empty={
          <NoRows
            view={view}
            what={`${noun}s`}
            filters={['source', 'days', 'range', 'relevant']}
            title={menu ? `Nothing under ${FEED_MENU_NAMES[menu]} yet` : `No ${noun}s yet`}
          >
            {hint}
          </NoRows>
        }
      />
    </div>
  );
}
