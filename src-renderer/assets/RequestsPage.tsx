import { AnchorButton, NonIdealState } from '@blueprintjs/core';
import { zodResolver } from '@hookform/resolvers/zod';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import type { AssetRequest } from '../../src-shared/assets/asset.ts';
import { Decision } from '../../src-shared/assets/calls.ts';
import { ASSET_KINDS } from '../../src-shared/assets/kinds.ts';
import { count } from '../../src-shared/text/count.ts';
import { useCall, writeOnce } from '../data/calls.ts';
import { ActionButton } from '../forms/ActionButton.tsx';
import { TextField } from '../forms/fields.tsx';
import { FormDialog } from '../forms/FormDialog.tsx';
import type { GridColumn } from '../grid/column.ts';
import { Grid } from '../grid/Grid.tsx';
import { ListParams, useListView } from '../grid/list-view.ts';
import { useCursor } from '../grid/use-cursor.ts';
import { useSelection } from '../grid/use-selection.ts';
import { PageTitle } from '../shell/States.tsx';
import { Time } from '../shell/Time.tsx';
import { toast, toastError } from '../shell/toasts.ts';
import { AssetTabs } from './AssetTabs.tsx';

const Reason = Decision.pick({ reason: true }).required();

const COLUMNS: GridColumn<AssetRequest>[] = [
  { key: 'value', name: 'Asset', width: 240, grows: true, look: 'mono', text: (it) => it.value },
  { key: 'kind', name: 'Kind', width: 120, text: (it) => ASSET_KINDS[it.kind].name },
  { key: 'name', name: 'Name', width: 140, text: (it) => it.name },
  { key: 'subgroup', name: 'Subgroup', width: 150, text: (it) => it.subgroup },
  { key: 'by', name: 'Asked by', width: 140, text: (it) => it.requested_by },
  {
    key: 'at',
    name: 'When',
    width: 80,
    text: (it) => it.created_at,
    render: (it) => <Time at={it.created_at} />,
  },
];

export function RequestsPage(): ReactNode {
  const view = useListView(ListParams);
  const cursor = useCursor(view);
  const selection = useSelection<AssetRequest>(view);
  const { page, limit } = view.params;
  const query = useCall('listAssetRequests', { query: { page, limit } }, { keepPrevious: true });
  const chosen = selection.isEmpty
    ? (query.data?.items ?? []).filter(({ id }) => id === cursor.id)
    : [...selection.rows.values()];
  const whyNot = chosen.length === 0 ? 'Select some assets first.' : undefined;

  async function decide(approved: boolean, reason?: string): Promise<void> {
    try {
      for (const orgId of new Set(chosen.map((it) => it.org_id))) {
        const ids = chosen.flatMap((it) => (it.org_id === orgId ? it.id : []));
        await writeOnce(orgId, 'decideAssetRequests', { body: { ids, approved, reason } });
      }
      selection.clear();
      toast('success', `${approved ? 'Approved' : 'Rejected'} ${count(chosen.length, 'asset')}.`);
    } finally {
      void query.refetch();
    }
  }

  return (
    <div className="column">
      <PageTitle>Asset approvals</PageTitle>
      <AssetTabs shown="approvals">
        <ActionButton text="Reject" disabledBecause={whyNot}>
          {(onClose) => (
            <RejectDialog onReject={(reason) => decide(false, reason)} onClose={onClose} />
          )}
        </ActionButton>
        <AnchorButton
          size="small"
          intent="primary"
          text="Approve"
          disabled={whyNot !== undefined}
          title={whyNot}
          onClick={() =>
            void decide(true).catch((error: unknown) => toastError('Not approved', error))
          }
        />
      </AssetTabs>
      <Grid
        noun="request"
        columns={COLUMNS}
        query={query}
        view={view}
        cursor={cursor}
        selection={selection}
        idOf={(it) => it.id}
        onOpen={cursor.moveTo}
        empty={
          <NonIdealState
            icon="tick"
            title="Nothing awaits your approval"
            description="What a subgroup's members add waits here for an admin of the primary organisation."
          />
        }
      />
    </div>
  );
}

function RejectDialog({
  onReject,
  onClose,
}: {
  onReject: (reason: string) => Promise<void>;
  onClose: () => void;
}): ReactNode {
  const form = useForm({ resolver: zodResolver(Reason), defaultValues: { reason: '' } });
  return (
    <FormDialog
      title="Reject"
      action="Reject"
      form={form}
      onClose={onClose}
      onSubmit={({ reason }) => onReject(reason).then(onClose)}
    >
      <TextField name="reason" label="Reason" help="The subgroup sees it on the asset." />
    </FormDialog>
  );
}
