import type { ReactNode } from 'react';
import { Outlet } from 'react-router';
import { useHost } from '../host/state.ts';
import { InactivityWarning } from '../session/InactivityWarning.tsx';
import { ServerStatus } from '../workspace/ServerStatus.tsx';
import { CookieConsent } from './CookieConsent.tsx';
import { NewVersion } from './NewVersion.tsx';

/** Shows the app once there is a server to show it from. */
export function Root(): ReactNode {
  const server = useHost('server');
  const host = useHost('host');
  return (
    <>
      <div className="root-page">
        {server.phase === 'ready' ? <Outlet /> : <ServerStatus server={server} />}
      </div>
      {host === 'browser' && <CookieConsent />}
      <NewVersion />
      <InactivityWarning />
    </>
  );
}
