import { NonIdealState } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { z } from 'zod';
import { MODULE_NAMES } from '../../src-shared/events/modules.ts';
import { priorityLabel, type Status, statusLabel } from '../../src-shared/incidents/lifecycle.ts';
import type { ImpactedIncident } from '../../src-shared/incidents/outside.ts';
import { useCall } from '../data/calls.ts';
import { PriorityMark, StatusMark } from '../events/Marks.tsx';
import { Picker } from '../forms/Picker.tsx';
import type { GridColumn } from '../grid/column.ts';
import { ListParams, useListView } from '../grid/list-view.ts';
import { RecordList } from '../grid/RecordList.tsx';
import { useOrganisation } from '../session/current.ts';
import { PageTitle } from '../shell/States.tsx';
import { Time } from '../shell/Time.tsx';
import { Due, dueText } from '../sla/Due.tsx';
import { ImpactedPane } from './ImpactedPane.tsx';

const Params = ListParams.extend({ status: z.enum(['active', 'closed']).catch('active') });

const NOT_CLOSED: Status[] = ['open', 'in-progress'];

const COLUMNS: GridColumn<ImpactedIncident>[] = [
  { key: 'id', name: 'Incident', width: 88, look: 'mono', text: (it) => it.incident_display_id },
  {
    key: 'priority',
    name: 'Priority',
    width: 66,
    text: (it) => priorityLabel(it.priority),
    render: (it) => <PriorityMark {...it} />,
  },
  { key: 'title', name: 'Title', width: 200, grows: true, text: (it) => it.title },
  { key: 'host', name: 'Host', width: 190, givesWay: 4, look: 'mono', text: (it) => it.host },
  {
    key: 'status',
    name: 'Status',
    width: 116,
    text: (it) => statusLabel(it.status, it.close_reason),
    render: (it) => <StatusMark {...it} />,
  },
  {
    key: 'due',
    name: 'SLA',
    width: 116,
    givesWay: 5,
    text: (it) => dueText(it, Date.now()),
    render: (it) => <Due incident={it} />,
  },
  { key: 'manager', name: 'Managed by', width: 120, givesWay: 3, text: (it) => it.managed_by_name },
  {
    key: 'module',
    name: 'Module',
    width: 120,
    givesWay: 1,
    text: (it) => MODULE_NAMES[it.menu_key],
  },
  {
    key: 'created',
    name: 'Created',
    width: 84,
    givesWay: 2,
    text: (it) => it.created_at,
    render: (it) => <Time at={it.created_at} />,
  },
];

/** The incidents that a primary organisation has handed to its subgroups. */
export function ImpactedPage(): ReactNode {
  const view = useListView(Params);
  const { is_parent, name } = useOrganisation().organization;
  const { page, limit, status } = view.params;
  const body = { page, limit, status: status === 'closed' ? status : NOT_CLOSED };
  const query = useCall('listImpactedIncidents', { body }, { keepPrevious: true });
  const about = is_parent
    ? 'Incidents handed to subgroups. To hand one on, open it and use its actions menu.'
    : `Incidents that the primary organisation has handed to ${name}.`;
  return (
    <>
      <PageTitle>Impacted incidents</PageTitle>
      <RecordList
        noun="impacted incident"

        columns={COLUMNS}
        query={query}
        view={view}
        toolbar={
          <>
            <Picker<typeof status>
              name="Status"
              choices={[
                { value: 'active', label: 'Not closed' },
                { value: 'closed', label: 'Closed' },
              ]}
              selected={status}
              onPick={(picked) => view.set({ status: picked })}
            />
            <span className="muted">{about}</span>
          </>
        }
        empty={
          <NonIdealState icon="diagram-tree" title="No impacted incidents" description={about} />
        }
        pane={(id, onClose) => <ImpactedPane key={id} id={id} onClose={onClose} />}
      />
    </>
  );
}
