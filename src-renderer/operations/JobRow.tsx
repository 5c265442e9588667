import type { ReactNode } from 'react';
import { isFinished, type Job } from '../../src-shared/jobs/calls.ts';
import { revealInvisible } from '../../src-shared/text/evidence.ts';
import { Mark } from '../forms/Mark.tsx';
import { Time } from '../shell/Time.tsx';

/** A job in a short table: how it stands, and once it is over, the children. */
export function JobRow({ job, children }: { job: Job; children: ReactNode }): ReactNode {
  const progress = job.state === 'queued' ? 'Waiting' : `${Math.round(job.progress * 100)}%`;
  return (
    <tr>
      <th scope="row">
        {revealInvisible(job.name)}
        {job.problem && <div className="muted">{revealInvisible(job.problem.message)}</div>}
      </th>
      <td>
        <Time at={job.created_at} />
      </td>
      <td>
        {!isFinished(job) ? (
          <Mark tone="warning" text={progress} />
        ) : job.state === 'done' ? (
          <Mark tone="good" text="Done" />
        ) : (
          <Mark tone="bad" text="Failed" />
        )}
      </td>
      <td>{isFinished(job) && children}</td>
    </tr>
  );
}
