import { Icon } from '@blueprintjs/core';
import { type ReactNode, useEffect, useState } from 'react';
import { VIEW_RENEWAL } from '../../src-shared/presence/calls.ts';
import { pause, SECOND, systemClock } from '../../src-shared/time/clock.ts';
import { apiFor, useCall } from '../data/calls.ts';
import { randomKey } from '../host/keys.ts';
import { useHost } from '../host/state.ts';
import { useOrganisation } from '../session/current.ts';

/** An incident that is passed over sooner than this costs no request at all. */
const DWELL = SECOND;

/** Failures are ignored: a view that is not renewed or ended lapses by itself. */
async function keepViewing(
  orgId: string,
  id: string,
  signal: AbortSignal,
  onSeen: () => void,
): Promise<void> {
  const params = { id, view_id: randomKey() };
  const say = (name: 'viewIncident' | 'leaveIncident'): Promise<unknown> =>
    apiFor(orgId)(name, { params }).catch(() => {});
  await pause(systemClock, DWELL, signal);
  if (signal.aborted) return;
  addEventListener('pagehide', () => void say('leaveIncident'), { signal });
  while (!signal.aborted) {
    await say('viewIncident');
    if (!signal.aborted) onSeen();
    await pause(systemClock, VIEW_RENEWAL, signal);
  }
  await say('leaveIncident');
}

/** Who else has this incident open. */
export function Viewers({ id }: { id: string }): ReactNode {
  const { org_id } = useOrganisation();
  const live = useHost('live');
  const [seenId, setSeenId] = useState<string>();
  useEffect(() => {
    if (!live) return undefined;
    const leaving = new AbortController();
    void keepViewing(org_id, id, leaving.signal, () => setSeenId(id));
    return () => leaving.abort();
  }, [org_id, id, live]);
  return live && seenId === id ? <Names id={id} /> : null;
}

function Names({ id }: { id: string }): ReactNode {
  const people = useCall('listIncidentViewers', { params: { id } }).data?.items ?? [];
  const [first, ...others] = people;
  if (!first) return null;
  return (
    <span className="row viewers" role="status" title={people.map(({ name }) => name).join(', ')}>
      <Icon icon="eye-open" size={12} />
      {others.length > 0 ? `${first.name} and ${others.length} more are` : `${first.name} is`}{' '}
      viewing
    </span>
  );
}
