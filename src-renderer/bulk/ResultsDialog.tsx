import {
  Button,
  Callout,
  Dialog,
  DialogBody,
  HTMLSelect,
  SegmentedControl,
} from '@blueprintjs/core';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { type BulkEdit, RecordOutcome } from '../../src-shared/bulk/bulk.ts';
import { formatNumber } from '../../src-shared/text/count.ts';
import { displayEvidence } from '../../src-shared/text/evidence.ts';
import { callQuery } from '../data/calls.ts';
import { NotLoaded } from '../shell/States.tsx';
import { type Part, tallyOf } from './runs.ts';

const OUTCOME_NAMES: Record<RecordOutcome, string> = {
  changed: 'Changed',
  unchanged: 'No change',
  failed: 'Failed',
};
const FAILURES_FIRST = RecordOutcome.options.toReversed();
const limit = 100;

export function ResultsDialog({
  parts,
  onClose,
}: {
  parts: Part[];
  onClose: () => void;
}): ReactNode {
  const failuresIn = (part: Part): number => tallyOf([part]).failed;
  const [orgId, choose] = useState(parts.find(failuresIn)?.org_id);
  const part = parts.find((it) => it.org_id === orgId) ?? parts[0];
  const options = parts.map((it) => ({
    value: it.org_id,
    label: `${it.name}: ${formatNumber(it.edit?.changed ?? 0)} changed, ${formatNumber(failuresIn(it))} failed`,
  }));
  return (
    <Dialog isOpen className="wide-dialog" title={`Results in ${part?.name}`} onClose={onClose}>
      <DialogBody className="stack">
        {parts.length > 1 && (
          <HTMLSelect
            aria-label="Customer"
            options={options}
            value={part?.org_id}
            onChange={({ currentTarget }) => choose(currentTarget.value)}
          />
        )}
        {part?.edit ? (
          <Records key={part.edit.id} edit={part.edit} />
        ) : (
          <Callout intent="danger" compact>
            {part?.refused}
          </Callout>
        )}
      </DialogBody>
    </Dialog>
  );
}

function Records({ edit }: { edit: BulkEdit }): ReactNode {
  const present = FAILURES_FIRST.filter((it) => edit[it] > 0);
  const [{ outcome, page }, turnTo] = useState({
    outcome: edit.failed > 0 || edit.changed === 0 ? present[0] : 'changed',
    page: 1,
  });
  const input = { params: { id: edit.id }, query: { outcome, page, limit } };
  const query = useQuery({
    ...callQuery(edit.org_id, 'listBulkRecords', input),
    placeholderData: keepPreviousData,
  });
  if (!outcome) return <p className="muted">It ended before it reached any record.</p>;
  const last = Math.ceil(edit[outcome] / limit);
  const look = { variant: 'minimal', size: 'small' } as const;
  return (
    <>
      <div className="row">
        <SegmentedControl
          size="small"
          aria-label="Outcome"
          value={outcome}
          options={present.map((value) => ({
            value,
            label: `${OUTCOME_NAMES[value]} (${formatNumber(edit[value])})`,
          }))}
          onValueChange={(value) => turnTo({ outcome: RecordOutcome.parse(value), page: 1 })}
        />
        <span className="grow" />
        <Button
          {...look}
          icon="chevron-left"
          aria-label="Previous page"
          disabled={page === 1}
          onClick={() => turnTo({ outcome, page: page - 1 })}
        />
        <span className="figure">
          {page} of {formatNumber(last)}
        </span>
        <Button
          {...look}
          icon="chevron-right"
          aria-label="Next page"
          disabled={page === last}
          onClick={() => turnTo({ outcome, page: page + 1 })}
        />
      </div>
      {!query.data && <NotLoaded query={query} what="the results" />}
      <div className="bulk-records" role="region" aria-label="Records" tabIndex={0}>
        <table className="plain-table">
          <tbody>
            {query.data?.items.map(({ id, name, source, message }, index) => (
              <tr key={`${id} ${index}`}>
                {source && <td className="muted whole">{source}</td>}
                <td colSpan={source ? 1 : 2}>
                  {name ? displayEvidence(name) : !source && 'A record that you can no longer see'}
                </td>
                <td>{displayEvidence(message ?? '')}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}
