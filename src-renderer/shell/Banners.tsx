import { Icon } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useHost } from '../host/state.ts';
import { useOrganisation } from '../session/current.ts';

/** Standing facts about this window that change what its contents mean. */
export function Banners(): ReactNode {
  const { organization, allow_writes } = useOrganisation();
  const server = useHost('server');
  const remembersSession = useHost('remembers_session');
  const hasNoOwner = server.phase === 'ready' && server.workspace.state === 'sample';
  return (
    <aside aria-label="Notices">
      {organization.is_sample && (
        <p className="banner">
          <Icon icon="lab-test" size={12} /> Sample data. The organisation and every finding here
          are fictional.
          {hasNoOwner && <Link to="/welcome">Set up your own workspace</Link>}
        </p>
      )}
      {!allow_writes && (
        <p className="banner">
          <Icon icon="lock" size={12} /> Your access to this organisation is read-only.
        </p>
      )}
      {!remembersSession && (
        <p className="banner">
          <Icon icon="key" size={12} /> No keychain is available, so your session is kept in memory.
          You will sign in again after closing Picket.
        </p>
      )}
    </aside>
  );
}
