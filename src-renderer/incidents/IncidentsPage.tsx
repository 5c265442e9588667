import { type ReactNode, useEffect } from 'react';
import type { Incident } from '../../src-shared/incidents/incident.ts';
import { callQuery, useCall } from '../data/calls.ts';
import { queryClient } from '../data/query-client.ts';
import { Grid } from '../grid/Grid.tsx';
import { useListView } from '../grid/list-view.ts';
import { useCursor } from '../grid/use-cursor.ts';
import { NothingYet } from '../imports/NothingYet.tsx';
import { useOpenWindow, useOrganisation } from '../session/current.ts';
import { ListAndDetail } from '../shell/ListAndDetail.tsx';
import { NoMatch, PageTitle } from '../shell/States.tsx';
import { INCIDENT_COLUMNS } from './columns.tsx';
import { usePendingEdits } from './edits.ts';
import { IncidentPane, prefetchIncident } from './IncidentPane.tsx';
import { IncidentToolbar } from './IncidentToolbar.tsx';
import { useIncidentCommands } from './requests.ts';
import { filterOf, IncidentParams, incidentWindowPath, NO_FILTER } from './view.ts';

export function IncidentsPage(): ReactNode {
  const view = useListView(IncidentParams);
  const cursor = useCursor(view);
  const openWindow = useOpenWindow();
  const { org_id } = useOrganisation();
  const { page, limit, sort, order, open } = view.params;
  const body = { ...filterOf(view.params), page, limit, sort_by: sort, order_by: order };
  const query = useCall('listIncidents', { body }, { keepPrevious: true });
  const withEdits = usePendingEdits();

  const items = query.data?.items ?? [];
  const at = items.findIndex((it) => it.incident_id === cursor.id);
  useIncidentCommands(open ?? items[at]?.incident_id, () => open ?? view.set({ open: cursor.id }));

  // What the next key press will want: the record to be opened, and the page after this one.
  const nextId = items[open ? at + 1 : Math.max(at, 0)]?.incident_id;
  const hasNextPage = !query.isFetching && page * limit < (query.data?.total ?? 0);
  useEffect(() => {
    if (nextId) void prefetchIncident(org_id, nextId);
  }, [org_id, nextId]);
  useEffect(() => {
    if (hasNextPage)
      void queryClient.prefetchQuery(
        callQuery(org_id, 'listIncidents', { body: { ...body, page: page + 1 } }),
      );
  });

  const close = (): void => view.set({ open: undefined });
  return (
    <div className="column">
      <PageTitle>Incidents</PageTitle>
      <IncidentToolbar view={view} />
      <ListAndDetail
        onClose={close}
        detail={
          open && (
            <IncidentPane
              key={open}
              id={open}
              onClose={close}
              onOpenWindow={() => openWindow(incidentWindowPath(open))}
            />
          )
        }
      >
        <Grid<Incident>
          noun="incident"
          columns={INCIDENT_COLUMNS.map(({ text, render, ...column }) => ({
            ...column,
            text: (row) => text(withEdits(row)),
            render: render && ((row) => render(withEdits(row))),
          }))}
          query={query}
          view={view}
          cursor={cursor}
          idOf={(incident) => incident.incident_id}
          isUnread={(incident) => !incident.isRead}
          onOpen={(id) => view.set({ open: id })}
          windowPath={incidentWindowPath}
          empty={<NoIncidents onClear={() => view.set(NO_FILTER)} />}
        />
      </ListAndDetail>
    </div>
  );
}

function NoIncidents({ onClear }: { onClear: () => void }): ReactNode {
  const all = useCall('countIncidentsByPriority', { body: {} }).data;
  if (!all) return null;
  return all.total > 0 ? (
    <NoMatch what="incidents" onClear={onClear} />
  ) : (
    <NothingYet title="No incidents yet" />
  );
}
