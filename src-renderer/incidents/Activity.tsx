import { Button } from '@blueprintjs/core';
import { type ReactNode, useState } from 'react';
import type { ActivityEntry } from '../../src-shared/activity/activity.ts';
import { count } from '../../src-shared/text/count.ts';
import { displayEvidence } from '../../src-shared/text/evidence.ts';
import { useCall } from '../data/calls.ts';
import { NotLoaded } from '../shell/States.tsx';
import { Time } from '../shell/Time.tsx';

export function Activity({ id }: { id: string }): ReactNode {
  return (
    <section aria-label="Activity">
      <h2 className="label">Activity</h2>
      <ActivityPage id={id} page={1} />
    </section>
  );
}

function ActivityPage({ id, page }: { id: string; page: number }): ReactNode {
  const query = useCall('listIncidentActivity', { params: { id }, query: { page } });
  const [showsOlder, showOlder] = useState(false);
  if (!query.data) return <NotLoaded query={query} what="the activity" lines={2} />;
  const { items, total, limit } = query.data;
  return (
    <>
      {items.map((entry) => (
        <div key={entry.id} className="activity">
          <div className="row spread">
            <span>
              <strong>{entry.user_name ?? 'Picket'}</strong> {describe(entry)}
            </span>
            <Time at={entry.created_at} />
          </div>
          {entry.comment && <p className="prose">{displayEvidence(entry.comment)}</p>}
        </div>
      ))}
      {showsOlder && <ActivityPage id={id} page={page + 1} />}
      {!showsOlder && total > page * limit && (
        <Button variant="minimal" size="small" text="Show older" onClick={() => showOlder(true)} />
      )}
    </>
  );
}

function describe({ action, details }: ActivityEntry): string {
  if (action === 'created') return 'opened the incident';
  if (action === 'events-added') return `added ${count(details.count ?? 0, 'event')}`;
  if (action !== 'changed') return action;
  const reason = details.reason ? `. ${details.reason}.` : '';
  return `changed the ${details.field} from ${details.old} to ${details.new}${reason}`;
}
