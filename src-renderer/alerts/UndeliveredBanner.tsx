import { Icon } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { write } from '../../src-shared/contract/permissions.ts';
import { count } from '../../src-shared/text/count.ts';
import { useCall } from '../data/calls.ts';
import { useHasFirstPage } from '../data/first-page.ts';
import { useWhyNot } from '../session/current.ts';

/** Those who were to be alerted cannot know that they were not, so it tells whoever can mend it. */
export function UndeliveredBanner(): ReactNode {
  const mayMend = !useWhyNot(write('rules'));
  const enabled = useHasFirstPage() && mayMend;
  const { held = 0, failed = 0 } = useCall('countUndelivered', {}, { enabled }).data ?? {};
  if (!enabled || held + failed === 0) return null;
  return (
    <p className="banner">
      <Icon icon="send-message" size={12} />
      Alerts or reports did not go out: {count(held + failed, 'message')}.
      <Link to={`/settings/deliveries?state=${failed > 0 ? 'failed' : 'held'}`}>See why</Link>
    </p>
  );
}
