import { Button, Icon } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { count } from '../../src-shared/text/count.ts';
import { runCommand } from '../commands/dispatch.ts';
import { oldestShown } from '../data/ages.ts';
import { useHost } from '../host/state.ts';
import { exactTime, Time, useClock } from '../shell/Time.tsx';

export function OfflineBanners(): ReactNode {
  const since = useHost('offline_since');
  const refused = useHost('unsent').filter(({ problem }) => problem).length;
  return (
    <>
      {since !== null && <Offline since={since} />}
      {refused > 0 && (
        <p className="banner" role="alert">
          <Icon icon="warning-sign" size={12} /> {count(refused, 'change')} of yours could not be
          applied. Nothing was overwritten.
          <Button
            size="small"
            variant="minimal"
            text="Review"
            onClick={() => runCommand('showOutbox')}
          />
        </p>
      )}
    </>
  );
}

function Offline({ since }: { since: number }): ReactNode {
  const at = useClock(() => oldestShown(since));
  return (
    <p className="banner">
      <Icon icon="offline" size={12} />
      <span>
        The server cannot be reached. What you see is from <Time at={at} /> ({exactTime(at)}).
        Comments and edits to incidents wait, and are sent when it is back.
      </span>
    </p>
  );
}
