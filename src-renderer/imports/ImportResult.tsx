import { Button, Callout } from '@blueprintjs/core';
import { type ReactNode, useState } from 'react';
import { type Import, ImportCounts } from '../../src-shared/imports/import.ts';
import { isFinished } from '../../src-shared/jobs/calls.ts';
import { count, formatNumber } from '../../src-shared/text/count.ts';
import { revealInvisible } from '../../src-shared/text/evidence.ts';
import { useCall } from '../data/calls.ts';
import { JobProgress } from '../jobs/JobProgress.tsx';
import { NotLoaded } from '../shell/States.tsx';
import { RefusedTable } from './Preview.tsx';

export const COUNT_NAMES: Record<keyof ImportCounts, string> = {
  read: 'Read',
  created: 'Created',
  duplicate: 'Duplicate',
  invalid: 'Invalid',
  failed: 'Failed',
};

/** An import's progress while it runs, and then what came of it. */
export function ImportResult({ id }: { id: string }): ReactNode {
  const query = useCall('getImport', { params: { id } });
  const run = query.data;
  if (!run) return <NotLoaded query={query} what="the import" lines={3} />;
  return (
    <>
      {isFinished(run) ? (
        <Outcome run={run} />
      ) : (
        <JobProgress job={run}>Importing. It carries on if you close this.</JobProgress>
      )}
      <dl className="import-counts">
        {ImportCounts.keyof().options.map((key) => (
          <div key={key}>
            <dt className="muted">{COUNT_NAMES[key]}</dt>
            <dd className="figure">{formatNumber(run[key])}</dd>
          </div>
        ))}
      </dl>
      {run.invalid + run.failed > 0 && <Refusals id={id} />}
    </>
  );
}

function Outcome({ run }: { run: Import }): ReactNode {
  const made = `${count(run.created, 'event')} and ${count(run.incidents, 'incident')}`;
  if (run.state === 'done') {
    return (
      <Callout intent={run.invalid + run.failed > 0 ? 'warning' : 'success'} compact role="status">
        Imported {made}.
      </Callout>
    );
  }
  return (
    <Callout intent={run.problem ? 'danger' : 'warning'} compact role="alert">
      {revealInvisible(run.problem?.message ?? 'The import was cancelled.')}
      {run.read > 0 &&
        ` The ${made} made before that are kept, and importing the file again will not repeat them.`}
    </Callout>
  );
}

function Refusals({ id }: { id: string }): ReactNode {
  const [page, setPage] = useState(1);
  const query = useCall(
    'listRefusedRecords',
    { params: { id }, query: { page, limit: 100 } },
    { keepPrevious: true },
  );
  if (!query.data) return <NotLoaded query={query} what="the refused records" lines={3} />;
  const { items, total, limit } = query.data;
  return (
    <>
      <RefusedTable records={items} />
      <div className="row end answers">
        {page > 1 && <Button size="small" text="Earlier lines" onClick={() => setPage(page - 1)} />}
        {total > page * limit && (
          <Button size="small" text="Later lines" onClick={() => setPage(page + 1)} />
        )}
      </div>
    </>
  );
}
