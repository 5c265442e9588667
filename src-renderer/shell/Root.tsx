import { type ReactNode, useState } from 'react';
import { Outlet } from 'react-router';
import { useHost } from '../host/state.ts';
import { InactivityWarning } from '../session/InactivityWarning.tsx';
import { ServerStatus } from '../workspace/ServerStatus.tsx';
import { CookieConsent } from './CookieConsent.tsx';
import { NewVersion } from './NewVersion.tsx';
import { Question } from './Question.tsx';

/** Shows the app once there is a server to show it from. */
export function Root(): ReactNode {
  const server = useHost('server');
  const host = useHost('host');
  const [lacksWorkers, setLacksWorkers] = useState(
    host === 'browser' && typeof SharedWorker !== 'function',
  );
  return (
    <>
      <div className="root-page">
        {server.phase === 'ready' ? <Outlet /> : <ServerStatus server={server} />}
      </div>
      {host === 'browser' && <CookieConsent />}
      <NewVersion />
      <InactivityWarning />
      {lacksWorkers && (
        <Question icon="warning-sign" onClose={() => setLacksWorkers(false)}>
          This browser does not support shared workers. Each tab keeps its own inactivity timer, and
          one that times out logs out the others, so work in a single tab.
        </Question>
      )}
    </>
  );
}
