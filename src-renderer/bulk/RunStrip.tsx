import { Button, Icon, ProgressBar } from '@blueprintjs/core';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { type BulkSubject, NOUNS, resultOf, type Tally } from '../../src-shared/bulk/bulk.ts';
import { hasCode } from '../../src-shared/contract/problem.ts';
import { count, formatNumber } from '../../src-shared/text/count.ts';
import { useCommand } from '../commands/dispatch.ts';
import { writeOnce } from '../data/calls.ts';
import { toastError } from '../shell/toasts.ts';
import { ResultsDialog } from './ResultsDialog.tsx';
import { BULK_FAILED, forEachShare, type Run, tallyOf, useParts } from './runs.ts';

interface Props {
  subject: BulkSubject;
  run: Run;
  onChange: (run: Run | undefined) => void;
}

const UNDO = { incidents: 'undoIncidentEdits', events: 'undoEventEdits' } as const;

function summaryOf(tally: Tally, noun: string, verb: string): string {
  const { total, changed, unchanged, failed } = tally;
  const result = resultOf(tally);
  if (result === 'all-failed') return `${BULK_FAILED} for ${count(total, noun)}`;
  if (result === 'no-change') return `No change to ${count(total, noun)}`;
  const rest = {
    failed,
    'already so': unchanged,
    'not reached': total - changed - unchanged - failed,
  };
  const others = Object.entries(rest).filter(([, amount]) => amount > 0);
  return [
    `${verb} ${count(changed, noun)}`,
    ...others.map(([what, amount]) => `${formatNumber(amount)} ${what}`),
  ].join(', ');
}

/** The last bulk edit: its progress, and then its result and the way back. */
export function RunStrip({ subject, run, onChange }: Props): ReactNode {
  const parts = useParts(run.parts);
  const [showsResults, showResults] = useState(false);
  const tally = tallyOf(parts);
  const edits = parts.flatMap(({ edit }) => edit ?? []);
  const running = edits.filter(({ result }) => result === null);
  const reached = tally.changed + tally.unchanged + tally.failed;

  const cancel = useMutation({
    mutationFn: () =>
      Promise.all(
        running.map(({ org_id, id }) => writeOnce(org_id, 'cancelJob', { params: { id } })),
      ),
    // It may have finished by itself meanwhile.
    onError: (error) => hasCode(error, 'wrong_state') || toastError('Could not cancel', error),
  });
  const undo = useMutation({
    mutationFn: () =>
      forEachShare(
        parts.flatMap(({ edit, ...share }) =>
          edit?.changed ? { ...share, id: edit.id, total: edit.changed } : [],
        ),
        ({ org_id, id }) => writeOnce(org_id, UNDO[subject], { params: { id } }),
      ),
    onSuccess: (undone) => onChange({ isUndo: true, parts: undone }),
    onError: (error) => toastError('Could not undo', error),
  });
  const mayUndo = running.length === 0 && tally.changed > 0 && !run.isUndo;
  useCommand('undoBulkEdit', () => undo.mutate(), mayUndo && !undo.isPending);

  const look = { variant: 'minimal', size: 'small' } as const;
  const isWhole = tally.changed + tally.unchanged === tally.total;
  const problem = edits.find((edit) => edit.problem)?.problem;
  return (
    <section className="bulk-strip row" aria-label="Bulk edit">
      {running.length > 0 ? (
        <>
          <span role="status">Bulk update initiated</span>
          <span className="figure">
            {formatNumber(reached)} of {count(tally.total, NOUNS[subject])}
          </span>
          <ProgressBar
            className="grow"
            aria-label="Progress"
            intent="primary"
            stripes={false}
            value={reached / tally.total}
          />
          <Button
            {...look}
            text="Cancel"
            loading={cancel.isPending}
            onClick={() => cancel.mutate()}
          />
        </>
      ) : (
        <>
          <Icon
            icon={isWhole ? 'tick' : 'warning-sign'}
            intent={isWhole ? 'success' : 'warning'}
            size={14}
          />
          <span className="grow" role="status">
            {summaryOf(tally, NOUNS[subject], run.isUndo ? 'Restored' : 'Changed')}
            {problem && `. ${problem.message}`}
          </span>
          <Button {...look} text="Details" onClick={() => showResults(true)} />
          {mayUndo && (
            <Button
              {...look}
              icon="undo"
              text="Undo"
              title="Undo (Z)"
              loading={undo.isPending}
              onClick={() => undo.mutate()}
            />
          )}
          <Button {...look} icon="cross" aria-label="Dismiss" onClick={() => onChange(undefined)} />
        </>
      )}
      {showsResults && <ResultsDialog parts={parts} onClose={() => showResults(false)} />}
    </section>
  );
}
