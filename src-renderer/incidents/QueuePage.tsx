import type { ReactNode } from 'react';
import { formatNumber } from '../../src-shared/text/count.ts';
import { callQuery, useCall } from '../data/calls.ts';
import { Picker } from '../forms/Picker.tsx';
import { useListView } from '../grid/list-view.ts';
import { editorOf } from '../query/clause-editor.ts';
import { QueryBar } from '../query/QueryBar.tsx';
import { useOrganisation } from '../session/current.ts';
import { NoMatch, PageTitle } from '../shell/States.tsx';
import { QUEUE_COLUMNS } from './columns.tsx';
import { IncidentList } from './IncidentList.tsx';
import { PriorityChips } from './PriorityChips.tsx';
import { filterOf, QueueParams } from './view.ts';

/** The incidents of all of an MSSP's customers, and its own, in one list. */
export function QueuePage(): ReactNode {
  const view = useListView(QueueParams);
  const { org_id } = useOrganisation();
  const { q, customer: customers, page, limit, sort, order } = view.params;
  const body = { ...filterOf(q), customers, page, limit, sort_by: sort, order_by: order };
  const query = useCall('listQueue', { body }, { keepPrevious: true });
  const editor = editorOf('incidents', view);
  const counts = useCall(
    'countQueue',
    { body: { ...filterOf(editor.textWith('priority', '')), customers } },
    { keepPrevious: true },
  ).data;
  const choices = (counts?.customers ?? []).map((it) => ({
    value: it.org_id,
    label: `${it.name} (${formatNumber(it.total)})`,
  }));
  return (
    <div className="column">
      <PageTitle>All customers</PageTitle>
      <QueryBar
        subject="incidents"
        view={view}
        quick={['status', 'assignee', 'module', 'created']}
        ownFields={['priority']}
      >
        <PriorityChips editor={editor} counts={counts} />
        <Picker<string | undefined>
          name="Customer"
          choices={[{ value: undefined, label: 'All' }, ...choices]}
          selected={customers}
          onPick={(customer) => view.set({ customer })}
        />
      </QueryBar>
      <IncidentList
        across={{ customer: customers }}
        view={view}
        query={query}
        columns={QUEUE_COLUMNS}
        nextPage={callQuery(org_id, 'listQueue', { body: { ...body, page: page + 1 } })}
        empty={
          <NoMatch what="incidents" onClear={() => view.set({ q: '', customer: undefined })} />
        }
      />
    </div>
  );
}
