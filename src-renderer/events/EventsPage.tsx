import { Tag } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { readableModules } from '../../src-shared/access/rights.ts';
import { Id } from '../../src-shared/contract/call.ts';
import { EventSort } from '../../src-shared/events/lists.ts';
import type { Event } from '../../src-shared/events/event.ts';
import { Magnitude, MAGNITUDE_NAMES } from '../../src-shared/events/magnitude.ts';
import { MODULE_NAMES, ModuleKey } from '../../src-shared/events/modules.ts';
import { statusLabel } from '../../src-shared/incidents/lifecycle.ts';
import { useCall } from '../data/calls.ts';
import { choicesOrAll, Picker } from '../forms/Picker.tsx';
import type { GridColumn } from '../grid/column.ts';
import { Grid } from '../grid/Grid.tsx';
import { ListParams, useListView } from '../grid/list-view.ts';
import { SearchBox } from '../grid/SearchBox.tsx';
import { useCursor } from '../grid/use-cursor.ts';
import { NothingYet } from '../imports/NothingYet.tsx';
import { useOpenWindow, useOrganisation } from '../session/current.ts';
import { ListAndDetail } from '../shell/ListAndDetail.tsx';
import { NoMatch, PageTitle } from '../shell/States.tsx';
import { Time } from '../shell/Time.tsx';
import { hostAndPort } from './EventFacts.tsx';
import { EventPane } from './EventPane.tsx';
import { MagnitudeMark, StatusMark } from './Marks.tsx';

const Params = ListParams.extend({
  sort: EventSort.catch('analyzed_time'),
  module: ModuleKey.optional().catch(undefined),
  magnitude: Magnitude.optional().catch(undefined),
  incident: Id.optional().catch(undefined),
  asset: Id.optional().catch(undefined),
});

const COLUMNS: GridColumn<Event>[] = [
  {
    key: 'magnitude',
    name: 'Magnitude',
    width: 108,
    firstOrder: 'asc',
    text: (it) => MAGNITUDE_NAMES[it.magnitude],
    render: (it) => <MagnitudeMark {...it} />,
  },
  {
    key: 'title',
    name: 'Title',
    width: 240,
    grows: true,
    firstOrder: 'asc',
    text: (it) => it.title,
  },
  { key: 'host', name: 'Host', width: 230, look: 'mono', firstOrder: 'asc', text: hostAndPort },
  {
    key: 'location',
    name: 'Location',
    width: 280,
    look: 'mono',
    hiddenAtFirst: true,
    text: (it) => it.location,
  },
  {
    key: 'module',
    givesWay: 2,
    name: 'Module',
    width: 140,
    firstOrder: 'asc',
    text: (it) => MODULE_NAMES[it.module],
  },
  {
    key: 'incident',
    givesWay: 4,
    name: 'Incident',
    width: 90,
    look: 'mono',
    text: (it) => it.incident_display_id,
  },
  {
    key: 'status',
    name: 'Status',
    width: 130,
    hiddenAtFirst: true,
    text: (it) => statusLabel(it.status, it.close_reason),
    render: (it) => <StatusMark {...it} />,
  },
  {
    key: 'cves',
    name: 'CVEs',
    width: 140,
    look: 'mono',
    hiddenAtFirst: true,
    text: (it) => it.cves.join(', '),
  },
  {
    key: 'last_seen_at',
    givesWay: 3,
    name: 'Last seen',
    width: 90,
    firstOrder: 'desc',
    text: (it) => it.last_seen_at,
    render: (it) => <Time at={it.last_seen_at} />,
  },
  {
    key: 'analyzed_time',
    givesWay: 1,
    name: 'Analysed',
    width: 90,
    firstOrder: 'desc',
    text: (it) => it.analyzed_time,
    render: (it) => <Time at={it.analyzed_time} />,
  },
];

const NO_FILTER = {
  q: '',
  module: undefined,
  magnitude: undefined,
  incident: undefined,
  asset: undefined,
};
const windowPath = (id: string): string => `/events/${id}`;

/** With a `source`, it is that module's own page. */
export function EventsPage({
  title = 'Events',
  source,
}: {
  title?: string;
  source?: ModuleKey;
}): ReactNode {
  const { rights } = useOrganisation();
  const view = useListView(Params);
  const cursor = useCursor(view);
  const openWindow = useOpenWindow();
  const { page, limit, sort, order, q, module, magnitude, incident, asset, open } = view.params;
  const filter = {
    search_string: q,
    menu_key: module,
    magnitude,
    incident_id: incident,
    asset_id: asset,
  };
  const body = {
    ...filter,
    menu_key: source ?? module,
    page,
    limit,
    sort_by: sort,
    order_by: order,
  };
  const query = useCall('listEvents', { body }, { keepPrevious: true });
  const close = (): void => view.set({ open: undefined });

  return (
    <div className="column">
      <PageTitle>{title}</PageTitle>
      <div className="toolbar">
        <SearchBox view={view} placeholder="Search titles, hosts, URLs and CVEs" />
        {!source && (
          <Picker
            name="Module"
            choices={choicesOrAll(readableModules(rights), MODULE_NAMES)}
            selected={module}
            onPick={(value) => view.set({ module: value })}
          />
        )}
        <Picker
          name="Magnitude"
          choices={choicesOrAll(Magnitude.options, MAGNITUDE_NAMES)}
          selected={magnitude}
          onPick={(value) => view.set({ magnitude: value })}
        />
        {(incident ?? asset) && (
          <Tag minimal onRemove={() => view.set({ incident: undefined, asset: undefined })}>
            {incident ? 'In one incident' : 'On one asset'}
          </Tag>
        )}
      </div>
      <ListAndDetail
        onClose={close}
        detail={
          open && (
            <EventPane
              id={open}
              onClose={close}
              onOpenWindow={() => openWindow(windowPath(open))}
            />
          )
        }
      >
        <Grid
          noun="event"
          columns={COLUMNS}
          query={query}
          view={view}
          cursor={cursor}
          idOf={(event) => event.id}
          onOpen={(id) => view.set({ open: id })}
          windowPath={windowPath}
          empty={
            Object.values(filter).some(Boolean) ? (
              <NoMatch what="events" onClear={() => view.set(NO_FILTER)} />
            ) : (
              <NothingYet title={source ? `No events in ${title} yet` : 'No events yet'} />
            )
          }
        />
      </ListAndDetail>
    </div>
  );
}
