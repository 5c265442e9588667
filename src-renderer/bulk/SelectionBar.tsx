import './bulk.css';
import { AnchorButton, Button } from '@blueprintjs/core';
import { type ReactNode, useState } from 'react';
import { type BulkEdit, type BulkSubject, NOUNS } from '../../src-shared/bulk/bulk.ts';
import type { CommandId } from '../../src-shared/commands/registry.ts';
import { LIMITS } from '../../src-shared/contract/limits.ts';
import { write } from '../../src-shared/contract/permissions.ts';
import { type CloseReason, Status, STATUSES } from '../../src-shared/incidents/lifecycle.ts';
import { count, formatNumber } from '../../src-shared/text/count.ts';
import { useCommand } from '../commands/dispatch.ts';
import { failWith } from '../data/failures.ts';
import { Picker } from '../forms/Picker.tsx';
import type { Selection } from '../grid/use-selection.ts';
import { useAssignees } from '../incidents/choices.ts';
import { CloseDialog } from '../incidents/CloseDialog.tsx';
import { DecisionDialog, type DecisionProps } from '../incidents/DecisionDialog.tsx';
import { useOrganisation, useWhyNot } from '../session/current.ts';
import { BULK_FAILED, forEachShare, type Share, useRun } from './runs.ts';
import { RunStrip } from './RunStrip.tsx';
import { TagDialog } from './TagDialog.tsx';

/** What can be done to incidents and to events alike. */
interface Common {
  status?: Status;
  close_reason?: CloseReason;
  assignee?: string | null;
  add_tags?: string[];
  remove_tags?: string[];
  comment?: string | undefined;
}

/** What the bar gives the dialog that an action opens. */
export type Asking<Change> = Pick<
  DecisionProps,
  'draftKey' | 'offersDraft' | 'whose' | 'onClose'
> & {
  onSubmit: (change: Change | Common) => Promise<boolean>;
};

export interface Action<Change> {
  label: string;
  /** `those` is the selection in words, such as "3 incidents". */
  dialog?: (asking: Asking<Change>, those: string) => ReactNode;
  run?: () => void;
}

export interface ActionMenu<Change> {
  name: string;
  command: CommandId;
  actions: Action<Change>[];
}

/** An action that needs nothing but a yes, and perhaps a comment. */
export const plainAction = <Change,>(
  label: string,
  title: (those: string) => string,
  change: Change | Common,
): Action<Change> => ({
  label,
  dialog: ({ onSubmit, ...asking }, those) => (
    <DecisionDialog
      {...asking}
      title={title(those)}
      action="Apply"
      onSubmit={(comment) => onSubmit({ ...change, comment })}
    />
  ),
});

interface Props<Row, Change> {
  subject: BulkSubject;
  selection: Selection<Row>;
  /** How many match the filter. */
  matching: number;
  shares: Share[];
  send: (share: Share, change: Change | Common) => Promise<BulkEdit>;
  /** Besides assigning, the status and tags. A menu of one action is a button. */
  menus: ActionMenu<Change>[];
  children?: ReactNode;
}

function whose(shares: Share[]): ReactNode {
  if (shares.length === 1) return shares[0]?.name;
  const named = shares.map(({ name, total }) => `${name} (${formatNumber(total)})`);
  return (
    <>
      {count(shares.length, 'customer')}:{' '}
      <span className="decision-customers muted">{named.join(', ')}</span>
    </>
  );
}

/** The actions on a list's selection, and below them what became of the last one. */
export function SelectionBar<Row, Change>(props: Props<Row, Change>): ReactNode {
  const { subject, selection, matching, shares, send } = props;
  const [run, setRun] = useRun(subject);
  const [asked, ask] = useState<Action<Change>>();
  // Back can change the filter, and so end the selection, behind an open dialog.
  if (asked && selection.isEmpty) ask(undefined);
  const { org_id } = useOrganisation();
  const total = shares.reduce((sum, share) => sum + share.total, 0);
  const tooMany = `A bulk action takes at most ${count(LIMITS.bulkRecords, 'record')}. Narrow the filter.`;
  const mayNot = useWhyNot(write(subject));
  const whyNot =
    mayNot ??
    (total > LIMITS.bulkRecords ? tooMany : total === 0 ? 'Nothing is selected.' : undefined);
  const only = shares.length === 1 ? shares[0]?.org_id : undefined;
  const assignees = useAssignees(only ?? org_id, !whyNot);
  useCommand('selectAll', selection.pickAll, matching > 0);

  const assigning = assignees.map(({ value, label, name }) =>
    plainAction<Change>(
      label,
      (those) => (name ? `Assign ${those} to ${name}` : `Unassign ${those}`),
      { assignee: value },
    ),
  );
  useCommand('assignToMe', () => ask(assigning[0]), !whyNot && !selection.isEmpty);
  const menus: ActionMenu<Change>[] = [
    { name: 'Assign', command: 'assign', actions: assigning },
    {
      name: 'Status',
      command: 'setStatus',
      actions: Status.options.map((status) => statusAction(subject, status)),
    },
    {
      name: 'Tag',
      command: 'editTags',
      actions: [
        {
          label: 'Tag',
          dialog: (asking, those) => <TagDialog {...asking} those={those} orgId={only ?? org_id} />,
        },
      ],
    },
    ...props.menus,
  ];

  async function onSubmit(change: Change | Common): Promise<boolean> {
    const parts = await forEachShare(shares, (share) => send(share, change)).catch(
      failWith(BULK_FAILED),
    );
    setRun({ isUndo: false, parts });
    ask(undefined);
    selection.clear();
    return true;
  }
  const asking = {
    draftKey: `bulk-${subject}`,
    offersDraft: true,
    whose: whose(shares),
    onSubmit,
    onClose: () => ask(undefined),
  };
  const look = { variant: 'minimal', size: 'small' } as const;
  return (
    <>
      {!selection.isEmpty && (
        <section className="bulk-bar row wrap" aria-label="Selection">
          <strong className="figure" role="status">
            {selection.isAll ? `All ${formatNumber(total)}` : formatNumber(total)} selected
          </strong>
          {menus.map((menu) => (
            <Menu
              key={menu.name}
              {...menu}
              whyNot={whyNot}
              onPick={(action) => (action.run ? action.run() : ask(action))}
            />
          ))}
          {props.children}
          <span className="row bulk-end">
            {!selection.isAll && matching > total && (
              <Button
                {...look}
                text={`Select all ${formatNumber(matching)}`}
                title="Select everything that matches (*)"
                onClick={selection.pickAll}
              />
            )}
            <Button
              {...look}
              icon="cross"
              aria-label="Clear the selection"
              title="Clear the selection (Esc)"
              onClick={selection.clear}
            />
          </span>
        </section>
      )}
      {asked?.dialog?.(asking, count(total, NOUNS[subject]))}
      {run && <RunStrip subject={subject} run={run} onChange={setRun} />}
    </>
  );
}

function statusAction<Change>(subject: BulkSubject, status: Status): Action<Change> {
  const { name } = STATUSES[status];
  if (status !== 'closed')
    return plainAction<Change>(name, (those) => `Set ${those} to ${name}`, { status });
  const eventsOffer =
    subject === 'incidents' ? 'Also close their events that are not closed' : undefined;
  return {
    label: `${name}…`,
    dialog: (asking, those) => (
      <CloseDialog {...asking} title={`Close ${those}`} action="Apply" eventsOffer={eventsOffer} />
    ),
  };
}

type MenuProps<Change> = ActionMenu<Change> & {
  whyNot: string | undefined;
  onPick: (action: Action<Change>) => void;
};

function Menu<Change>({ name, command, actions, whyNot, onPick }: MenuProps<Change>): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const only = actions.length === 1 ? actions[0] : undefined;
  useCommand(command, () => (only ? onPick(only) : setOpen(true)), !whyNot);
  if (only) {
    return (
      <AnchorButton
        variant="outlined"
        size="small"
        text={only.run ? name : `${name}…`}
        disabled={Boolean(whyNot)}
        title={whyNot}
        onClick={() => onPick(only)}
      />
    );
  }
  return (
    <Picker
      name="Selection"
      choices={actions.map(({ label }, value) => ({ label, value }))}
      selected={-1}
      disabledBecause={whyNot}
      isOpen={isOpen}
      onToggle={setOpen}
      onPick={(index) => actions[index] && onPick(actions[index])}
    >
      {name}
    </Picker>
  );
}
