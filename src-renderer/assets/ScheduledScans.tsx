import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { displayEvidence } from '../../src-shared/text/evidence.ts';
import { useCall } from '../data/calls.ts';
import { NotLoaded } from '../shell/States.tsx';
import { Time } from '../shell/Time.tsx';

export function ScheduledScans({ id }: { id: string }): ReactNode {
  const query = useCall('listAssetSchedules', { query: { asset_id: id } });
  if (!query.data) return <NotLoaded query={query} what="its schedules" lines={1} />;
  if (query.data.items.length === 0) return <Link to="/scans">None</Link>;
  return query.data.items.map(({ id: key, name, next_at }) => (
    <div key={key}>
      <Link to="/scans">{displayEvidence(name)}</Link> {next_at && <Time at={next_at} />}
    </div>
  ));
}
