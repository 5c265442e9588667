import { Button, PopoverNext, Spinner } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { count } from '../../src-shared/text/count.ts';
import { revealInvisible } from '../../src-shared/text/evidence.ts';
import { useCall } from '../data/calls.ts';
import { useHasFirstPage } from '../data/first-page.ts';
import { JobProgress } from './JobProgress.tsx';

/** Shows while the organisation has work running, whoever started it and wherever. */
export function JobsButton(): ReactNode {
  const jobs = useCall('listUnfinishedJobs', { query: {} }, { enabled: useHasFirstPage() }).data;
  if (!jobs?.total) return null;
  const panel = (
    <section className="panel" aria-label="Jobs">
      <h2 className="label">Jobs</h2>
      <ul>
        {jobs.items.map((job) => (
          <li key={job.id}>
            <JobProgress job={job}>{revealInvisible(job.name)}</JobProgress>
          </li>
        ))}
      </ul>
    </section>
  );
  return (
    <PopoverNext placement="bottom-end" arrow={false} content={panel}>
      <Button
        variant="minimal"
        size="small"
        icon={<Spinner size={14} aria-label="Working" />}
        text={count(jobs.total, 'job')}
      />
    </PopoverNext>
  );
}
