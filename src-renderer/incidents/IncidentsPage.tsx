import type { ReactNode } from 'react';
import { callQuery, useCall } from '../data/calls.ts';
import { useListView } from '../grid/list-view.ts';
import { NothingYet } from '../imports/NothingYet.tsx';
import { useOrganisation } from '../session/current.ts';
import { NoMatch, PageTitle } from '../shell/States.tsx';
import { INCIDENT_COLUMNS } from './columns.tsx';
import { IncidentList } from './IncidentList.tsx';
import { IncidentToolbar } from './IncidentToolbar.tsx';
import { filterOf, IncidentParams } from './view.ts';

export function IncidentsPage(): ReactNode {
  const view = useListView(IncidentParams);
  const { org_id } = useOrganisation();
  const { q, page, limit, sort, order } = view.params;
  const body = { ...filterOf(q), page, limit, sort_by: sort, order_by: order };
  const query = useCall('listIncidents', { body }, { keepPrevious: true });
  return (
    <div className="column">
      <PageTitle>Incidents</PageTitle>
      <IncidentToolbar view={view} />
      <IncidentList
        view={view}
        query={query}
        columns={INCIDENT_COLUMNS}
        nextPage={callQuery(org_id, 'listIncidents', { body: { ...body, page: page + 1 } })}
        empty={<NoIncidents onClear={() => view.set({ q: '' })} />}
      />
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
