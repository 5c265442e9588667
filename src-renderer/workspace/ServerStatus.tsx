import { Button, Callout, ProgressBar } from '@blueprintjs/core';
import { type ReactNode, useState } from 'react';
import type { ServerState } from '../../src-shared/host/state.ts';
import { useHost } from '../host/state.ts';
import { tellHost } from '../shell/toasts.ts';
import { Doorway } from './Doorway.tsx';
import { later } from '../shell/later.tsx';

const ConnectForm = later((parts) => parts.ConnectForm);
const SavedServers = later((parts) => parts.SavedServers);

export function ServerStatus({
  server,
}: {
  server: Exclude<ServerState, { phase: 'ready' }>;
}): ReactNode {
  const teamUrl = useHost('team_url');
  const isDesktop = useHost('host') === 'desktop';
  const [isConnecting, setConnecting] = useState(false);
  if (server.phase === 'starting') {
    return (
      <Doorway
        title="Starting"
        subtitle={teamUrl ? `Connecting to ${teamUrl}` : 'Opening the workspace'}
      >
        <ProgressBar aria-label="Starting" stripes={false} />
      </Doorway>
    );
  }
  if (isConnecting)
    return <ConnectForm onBack={() => setConnecting(false)} onDone={() => setConnecting(false)} />;
  return (
    <Doorway
      title={
        teamUrl || !isDesktop ? 'The server cannot be reached' : 'The local server is not running'
      }
    >
      <Callout className="form-error" intent="danger" role="alert">
        {server.message}
      </Callout>
      {isDesktop && <SavedServers />}
      <div className="row end wrap">
        {isDesktop && <Button text="Connect to a server…" onClick={() => setConnecting(true)} />}
        <Button intent="primary" text="Try again" onClick={() => tellHost('retryServer', null)} />
      </div>
    </Doorway>
  );
}
