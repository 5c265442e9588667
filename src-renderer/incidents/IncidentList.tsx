import type { UseQueryResult } from '@tanstack/react-query';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import type { Page } from '../../src-shared/contract/lists.ts';
import type { Incident } from '../../src-shared/incidents/incident.ts';
import { InCustomer } from '../access/InCustomer.tsx';
import { IncidentBulkBar } from '../bulk/IncidentBulkBar.tsx';
import { ValidationUpload } from '../bulk/ValidationUpload.tsx';
import { type CallQuery, callQuery } from '../data/calls.ts';
import { queryClient } from '../data/query-client.ts';
import type { GridColumn } from '../grid/column.ts';
import { Grid } from '../grid/Grid.tsx';
import type { ListView } from '../grid/list-view.ts';
import { useCursor } from '../grid/use-cursor.ts';
import { useSelection } from '../grid/use-selection.ts';
import { useOpenWindow, useOrganisation, useSession } from '../session/current.ts';
import { afterPaint } from '../shell/after-paint.ts';
import { later, useLaterParts } from '../shell/later.tsx';
import { ListAndDetail } from '../shell/ListAndDetail.tsx';
import { usePendingEdits } from './edits.ts';
import { useIncidentCommands } from './requests.ts';
import { filterOf, incidentWindowPath } from './view.ts';

const IncidentPane = later((parts) => parts.IncidentPane);

interface Props<Row> {
  view: ListView;
  query: UseQueryResult<Page<Row>>;
  columns: GridColumn<Row>[];
  nextPage: CallQuery<'listIncidents' | 'listQueue'>;
  /** For a list whose rows can be of other organisations than the window's. */
  across?: { customer: string | undefined };
  empty: ReactNode;
  /** Beside the list while no incident is open. */
  aside?: ReactNode;
}

/** A page of incidents, with the open one beside it. */
export function IncidentList<Row extends Incident>({
  view: route,
  query,
  columns,
  nextPage,
  across,
  empty,
  aside,
}: Props<Row>): ReactNode {
  const { org_id } = useOrganisation();
  const prefetchIncident = useLaterParts()?.prefetchIncident;
  const items = query.data?.items ?? [];
  // A row can stay on screen after it has left the list, and stay open after a reload.
  const [owners] = useState(() => new Map<string, string>());
  if (route.params.open && route.params.in) owners.set(route.params.open, route.params.in);
  for (const item of items) owners.set(item.incident_id, item.org_id);
  const ownerOf = (id: string): string | undefined => (across ? owners.get(id) : org_id);
  const view: ListView = {
    ...route,
    set: (change, options) =>
      route.set(
        across && 'open' in change ? { ...change, in: owners.get(change.open ?? '') } : change,
        options,
      ),
  };

  const cursor = useCursor(view);
  const openWindow = useOpenWindow();
  const withEdits = usePendingEdits();
  const uid = useSession().user.id;
  const { page, limit, open } = view.params;

  const owner = open && ownerOf(open);
  const at = items.findIndex((it) => it.incident_id === cursor.id);
  const selection = useSelection<Row>(view);
  useIncidentCommands(
    owner ? open : items[at]?.incident_id,
    () => open ?? view.set({ open: cursor.id }),
    !selection.isEmpty,
  );

  // Without an SLA policy or a wait, that column would only be empty.
  const [hasClocks, noteClocks] = useState(false);
  if (!hasClocks && items.some((it) => it.due_at ?? it.waiting_until ?? it.breached))
    noteClocks(true);
  const shownColumns = useMemo(
    () =>
      columns.map(({ text, render, ...column }): GridColumn<Row> => ({
        ...column,
        ...(column.key === 'due_at' && !hasClocks && { hiddenAtFirst: true }),
        text: (row) => text(withEdits(row)),
        render: render && ((row) => render(withEdits(row))),
      })),
    [columns, hasClocks, withEdits],
  );

  const windowPath = (id: string): string =>
    `${incidentWindowPath(id)}?org=${ownerOf(id) ?? org_id}`;

  // What the next key press will want: the record to be opened, and the page after this one.
  const following = queryClient.getQueryData<Page<Row>>(nextPage.queryKey)?.items ?? [];
  const next = [...items, ...following][open ? at + 1 : Math.max(at, 0)];
  const [nextId, nextOwner] = [next?.incident_id, next?.org_id];
  const hasNextPage = !query.isFetching && page * limit < (query.data?.total ?? 0);
  useEffect(() => {
    if (!nextId || !nextOwner || !prefetchIncident) return undefined;
    return afterPaint(() => {
      void prefetchIncident(nextOwner, nextId);
      void queryClient.prefetchQuery(
        callQuery(nextOwner, 'getAccess', { params: { org_id: nextOwner, uid } }),
      );
    });
  }, [nextOwner, nextId, uid, prefetchIncident]);
  useEffect(() =>
    hasNextPage ? afterPaint(() => void queryClient.prefetchQuery(nextPage)) : undefined,
  );

  const close = (): void => view.set({ open: undefined });
  function show(id: string, orgId: string): void {
    owners.set(id, orgId);
    view.set({ open: id }, { replace: true });
  }
  return (
    <ListAndDetail
      aside={aside}
      onClose={close}
      detail={
        open &&
        owner && (
          <InCustomer orgId={owner}>
            <IncidentPane
              key={open}
              id={open}
              onClose={close}
              namesCustomer={across !== undefined}
              onMoved={(id) => show(id, owner)}
              onOpenWindow={() => openWindow(windowPath(open))}
            />
          </InCustomer>
        )
      }
    >
      <Grid<Row>
        noun="incident"
        columns={shownColumns}
        query={query}
        view={view}
        cursor={cursor}
        idOf={(incident) => incident.incident_id}
        isUnread={(incident) => !incident.isRead}
        onOpen={(id) => view.set({ open: id })}
        windowPath={windowPath}
        empty={empty}
        selection={selection}
        tools={!across && <ValidationUpload />}
      />

      <IncidentBulkBar
        selection={selection}
        filter={filterOf(view.params.q)}
        matching={query.isPlaceholderData ? 0 : (query.data?.total ?? 0)}
        across={across}
        onMerged={(survivor) => show(survivor.incident_id, survivor.org_id)}
      />
    </ListAndDetail>
  );
}
