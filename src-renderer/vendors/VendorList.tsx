import { NonIdealState, Tag } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { z } from 'zod';
import { SortOrder } from '../../src-shared/contract/lists.ts';
import { read, write } from '../../src-shared/contract/permissions.ts';
import { VendorSearch, VendorSort } from '../../src-shared/vendors/calls.ts';
import { Grade } from '../../src-shared/vendors/score.ts';
import {
  NO_PEER_COMPARISON,
  NO_VENDOR_PRODUCT,
  STATUS_NAMES,
  type VendorKind,
  VendorStatus,
} from '../../src-shared/vendors/vendor.ts';
import { useCall } from '../data/calls.ts';
import { ActionButton } from '../forms/ActionButton.tsx';
import { Picker } from '../forms/Picker.tsx';
import { ListParams, useListView } from '../grid/list-view.ts';
import { RecordList } from '../grid/RecordList.tsx';
import { SearchBox } from '../grid/SearchBox.tsx';
import { RequestDialog } from '../peers/RequestDialogs.tsx';
import { OfflineNotice } from '../scans/OfflineNotice.tsx';
import { useWhyNot } from '../session/current.ts';
import { NoMatch, PageTitle } from '../shell/States.tsx';
import { COLUMNS } from './columns.tsx';
import { ScorecardPane } from './Scorecard.tsx';
import { UploadDialog } from './UploadDialog.tsx';
import { AddDialog } from './VendorDialogs.tsx';
import { DownloadMenu } from '../reports/DownloadMenu.tsx';

const Params = ListParams.extend({
  sort: VendorSort.catch('score'),
  order: SortOrder.catch('asc'),
  status: VendorStatus.optional().catch(undefined),
  grade: VendorSearch.shape.grade.catch(undefined),
  issue: VendorSearch.shape.issue.catch(undefined),
  subsidiary: z.enum(['true', 'false']).optional().catch(undefined),
});

const ANY = { value: undefined, label: 'All' };
const STATUSES = VendorStatus.options.map((value) => ({ value, label: STATUS_NAMES[value] }));
const GRADES = Grade.options.map((value) => ({ value, label: value }));

export const VendorsPage = (): ReactNode => (
  <>
    <PageTitle>Vendor Management</PageTitle>
    <VendorList kind="vendor" />
  </>
);

export function VendorList({ kind, views }: { kind: VendorKind; views?: ReactNode }): ReactNode {
  const view = useListView(Params);
  const { page, limit, q, sort, order, status, grade, issue, subsidiary } = view.params;
  const filter = { search: q, status, grade, issue, is_subsidiary: subsidiary };
  const query = useCall(
    'listVendors',
    { query: { kind, page, limit, sort, order, ...filter } },
    { keepPrevious: true },
  );
  const usage = useCall('getVendorUsage', {}).data?.[kind];
  const isFull = usage && usage.quota !== null && usage.used >= usage.quota;
  const unlicensed = kind === 'vendor' ? NO_VENDOR_PRODUCT : NO_PEER_COMPARISON;
  const noRoom = usage?.quota === 0 ? unlicensed : `The ${kind} quota is used up.`;
  const whyNot = useWhyNot(write('vendors')) ?? (isFull ? noRoom : undefined);
  const maySeeScans = !useWhyNot(read('scans'));
  const onAdded = (open: string): void => view.set({ open });
  const Dialog = kind === 'vendor' ? AddDialog : RequestDialog;
  const add = (
    <ActionButton
      intent="primary"
      icon="plus"
      text={kind === 'vendor' ? 'Add vendor…' : 'Request analysis…'}
      disabledBecause={whyNot}
    >
      {(onClose) => <Dialog onAdded={onAdded} onClose={onClose} />}
    </ActionButton>
  );
  const clear = (): void =>
    view.set({
      q: '',
      status: undefined,
      grade: undefined,
      issue: undefined,
      subsidiary: undefined,
    });
  return (
    <div className="column">
      {maySeeScans && <OfflineNotice />}
      <RecordList
        noun={kind}
        columns={COLUMNS}
        query={query}
        view={view}
        pane={(id, onClose) => <ScorecardPane key={id} id={id} onClose={onClose} />}
        toolbar={
          <>
            {views}
            <SearchBox view={view} placeholder="Name or domain" />
            <Picker
              name="Status"
              choices={[{ ...ANY, label: 'Current' }, ...STATUSES]}
              selected={status}
              onPick={(it) => view.set({ status: it })}
            />
            <Picker<typeof grade>
              name="Grade"
              choices={[ANY, ...GRADES, { value: 'unknown', label: 'Unknown' }]}
              selected={grade}
              onPick={(it) => view.set({ grade: it })}
            />
            {kind === 'vendor' && (
              <Picker<typeof subsidiary>
                name="Subsidiary"
                choices={[ANY, { value: 'true', label: 'Yes' }, { value: 'false', label: 'No' }]}
                selected={subsidiary}
                onPick={(it) => view.set({ subsidiary: it })}
              />
            )}
            {issue && (
              <Tag minimal onRemove={() => view.set({ issue: undefined })}>
                {issue}
              </Tag>
            )}
            <span className="toolbar-end muted">
              {usage && usage.quota !== null && `${usage.used} of ${usage.quota} licensed`}
            </span>
            <DownloadMenu of={{ type: 'vendors', kind, sort, order, ...filter }} />
            {kind === 'vendor' && (
              <ActionButton
                variant="outlined"
                icon="upload"
                text="Upload…"
                disabledBecause={whyNot}
              >
                {(onClose) => <UploadDialog onClose={onClose} />}
              </ActionButton>
            )}
            {add}
          </>
        }
        empty={
          Object.values(filter).some(Boolean) ? (
            <NoMatch what={`${kind}s`} onClear={clear} />
          ) : (
            <NonIdealState
              icon="shop"
              title={`No ${kind}s yet`}
              description={`Give a ${kind}'s domain. Picket checks what it shows to everyone, and scores it.`}
              action={add}
            />
          )
        }
      />
    </div>
  );
}
