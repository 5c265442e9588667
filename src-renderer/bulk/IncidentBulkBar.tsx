import type { ReactNode } from 'react';
import type { Incident, IncidentChange } from '../../src-shared/incidents/incident.ts';
import { RecordedValidation, VALIDATION_NAMES } from '../../src-shared/incidents/lifecycle.ts';
import type { IncidentFilter } from '../../src-shared/incidents/lists.ts';
import { useCall, writeOnce } from '../data/calls.ts';
import type { Selection } from '../grid/use-selection.ts';
import { PRIORITY_CHOICES, useSubgroups } from '../incidents/choices.ts';
import { rescan } from '../scans/rescanning.ts';
import { useOrganisation } from '../session/current.ts';
import { toastError } from '../shell/toasts.ts';
import { MergeDialog } from './MergeDialog.tsx';
import { forEachShare, type Share } from './runs.ts';
import { type Action, type ActionMenu, plainAction, SelectionBar } from './SelectionBar.tsx';
import { DownloadMenu } from '../reports/DownloadMenu.tsx';
import { laterDialog } from '../shell/later.tsx';

const WaitDialog = laterDialog((parts) => parts.WaitDialog);

interface Props<Row> {
  selection: Selection<Row>;
  filter: IncidentFilter;
  matching: number;
  /** For the queue: the one customer that it is narrowed to, if any. */
  across?: { customer: string | undefined } | undefined;
  onMerged: (survivor: Incident) => void;
}

const plain = plainAction<IncidentChange>;

export function IncidentBulkBar<Row extends Incident & { customer?: string }>(
  props: Props<Row>,
): ReactNode {
  const { selection, filter, matching, across } = props;
  const {
    org_id,
    organization: { name },
  } = useOrganisation();
  const rows = [...selection.rows.values()];
  const counts = useCall(
    'countQueue',
    { body: filter },
    { enabled: Boolean(across) && selection.isAll },
  );
  const everything: Share[] = across
    ? (counts.data?.customers ?? []).filter(
        (it) => it.total > 0 && it.org_id === (across.customer ?? it.org_id),
      )
    : [{ org_id, name, total: matching }];
  const shares: Share[] = selection.isAll
    ? everything
    : [...new Set(rows.map((row) => row.org_id))].map((id) => {
        const own = rows.filter((row) => row.org_id === id);
        return {
          org_id: id,
          name: own[0]?.customer ?? name,
          total: own.length,
          ids: own.map((row) => row.incident_id),
        };
      });
  const targetOf = ({ ids }: Share): { ids: string[] } | { filter: IncidentFilter } =>
    ids ? { ids } : { filter };
  const subgroups = useSubgroups(shares[0]?.org_id ?? org_id, shares.length === 1);

  const marking = (label: string, is_read: boolean): Action<IncidentChange> => ({
    label,
    run: () =>
      void forEachShare(shares, (share) =>
        writeOnce(share.org_id, 'markIncidents', { body: { ...targetOf(share), is_read } }),
      ).then(selection.clear, (error: unknown) => toastError('Could not mark them', error)),
  });
  async function rescanAll(): Promise<void> {
    for (const { org_id: orgId, ids } of shares)
      if (await rescan(orgId, ids ? { incident_ids: ids } : { incident_filter: filter }))
        selection.clear();
  }
  const onMerged = (survivor: Incident): void => {
    selection.clear();
    props.onMerged(survivor);
  };
  const menus: ActionMenu<IncidentChange>[] = [
    {
      name: 'Priority',
      command: 'setPriority',
      actions: PRIORITY_CHOICES.map(({ label, value }) =>
        plain(label, (those) => `Set ${those} to ${label}`, { priority: value }),
      ),
    },
    {
      name: 'Wait',
      command: 'wait',
      actions: [
        {
          label: 'Wait',
          dialog: (asking, those) => (
            <WaitDialog {...asking} title={`Let ${those} wait`} action="Wait" />
          ),
        },
      ],
    },
    {
      name: 'Merge',
      command: 'merge',
      actions: [
        {
          label: 'Merge',
          dialog: (asking) => <MergeDialog {...asking} incidents={rows} onMerged={onMerged} />,
        },
      ],
    },
    {
      name: 'Rescan',
      command: 'rescan',
      actions: [{ label: 'Rescan', run: () => void rescanAll() }],
    },
    {
      name: 'More',
      command: 'moreActions',
      actions: [
        marking('Mark as read', true),
        marking('Mark as unread', false),
        ...RecordedValidation.options.map((validation) => {
          const word = VALIDATION_NAMES[validation];
          return plain(
            `Validation: ${word}`,
            (those) => `Set the validation of ${those} to ${word}`,
            { validation },
          );
        }),
        plain('Stop waiting', (those) => `End the wait of ${those}`, { waiting_until: null }),
        ...subgroups.map((it) =>
          plain(`Hand to ${it.name}`, (those) => `Hand ${those} to ${it.name}`, {
            managed_by: it.id,
          }),
        ),
        ...(subgroups.length > 0
          ? [
              plain('Take back from subgroups', (those) => `Take ${those} back`, {
                managed_by: null,
              }),
            ]
          : []),
        plain('Archive', (those) => `Archive ${those}`, { archived: true }),
        plain('Unarchive', (those) => `Unarchive ${those}`, { archived: false }),
      ],
    },
  ];
  return (
    <SelectionBar<Row, IncidentChange>
      subject="incidents"
      selection={selection}
      matching={matching}
      shares={shares}
      menus={menus}
      send={(share, change) =>
        writeOnce(share.org_id, 'editIncidents', { body: { ...targetOf(share), change } })
      }
    >
      {!across && (
        <DownloadMenu
          text="Report"
          of={{
            type: 'incidents',
            ...(selection.isAll ? filter : { ids: [...selection.rows.keys()] }),
          }}
        />
      )}
    </SelectionBar>
  );
}
