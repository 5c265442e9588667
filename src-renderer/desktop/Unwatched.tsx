import { Button, Icon } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { read } from '../../src-shared/contract/permissions.ts';
import type { Period } from '../../src-shared/host/desktop.ts';
import { isFinished } from '../../src-shared/jobs/calls.ts';
import { count } from '../../src-shared/text/count.ts';
import { revealInvisible } from '../../src-shared/text/evidence.ts';
import { toInstant } from '../../src-shared/time/clock.ts';
import { useCall } from '../data/calls.ts';
import { useWhyNot } from '../session/current.ts';
import { exactTime } from '../shell/Time.tsx';
import { tellHost } from '../shell/toasts.ts';

const MOST_NAMED = 3;

/** When the local workspace was not running, and what has been done about that since. */
export function Unwatched({ period }: { period: Period }): ReactNode {
  const maySeeWork = !useWhyNot(read('jobs'), read('incidents'));
  return (
    <p className="banner">
      <Icon icon="eye-off" size={12} />
      <span className="grow">
        Picket was not monitoring from {exactTime(period.from)} to {exactTime(period.to)}.{' '}
        {maySeeWork && <CaughtUp {...period} />}
      </span>
      <Button
        variant="minimal"
        size="small"
        text="Dismiss"
        onClick={() => tellHost('dismissUnwatched', null)}
      />
    </p>
  );
}

function CaughtUp({ from, to }: Period): ReactNode {
  const from_date = toInstant(from);
  const jobs = useCall('listCaughtUpJobs', { query: { from_date, to_date: toInstant(to) } }).data;
  const incidents = useCall('countIncidentsByPriority', { body: { from_date } }).data;
  if (!jobs || !incidents) return null;
  const names = jobs.items
    .slice(0, MOST_NAMED)
    .map(({ name, state }) => `${revealInvisible(name)} (${state})`);
  if (jobs.total > MOST_NAMED) names.push(`${jobs.total - MOST_NAMED} more`);
  const verb = jobs.items.every(isFinished) ? 'Caught up' : 'Catching up';
  return (
    <>
      {jobs.total === 0
        ? 'No work was waiting.'
        : `${verb} on ${count(jobs.total, 'job')}: ${names.join(', ')}.`}{' '}
      {incidents.total > 0 && (
        <Link to="/incidents?q=">{count(incidents.total, 'new incident')} since it stopped</Link>
      )}
    </>
  );
}
