import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { userIdOf } from '../../src-shared/session/state.ts';
import { callQuery } from '../data/calls.ts';
import { useHost } from '../host/state.ts';
import { Question } from './Question.tsx';

/** Asks the server's version again whenever the change stream comes back, as after an upgrade. */
function useServerVersion(): string | undefined {
  const server = useHost('server');
  const enabled = userIdOf(useHost('session')) !== null && server.phase === 'ready';
  const latest = useQuery({ ...callQuery(undefined, 'getWorkspace', {}), enabled }).data;
  return server.phase === 'ready' ? (latest ?? server.workspace).version : undefined;
}

/** Says when this page is of another version than its server, or than the worker that it shares. */
export function NewVersion(): ReactNode {
  const serverVersion = useServerVersion() ?? PICKET_VERSION;
  const hostVersion = useHost('host_version') ?? PICKET_VERSION;
  const isDesktop = useHost('host') === 'desktop';
  const [putOff, setPutOff] = useState<string>();
  const other = [serverVersion, hostVersion].find((version) => version !== PICKET_VERSION);
  if (!other || other === putOff) return null;

  // A desktop window comes from the app's own files, so loading it again would change nothing.
  if (isDesktop) {
    const isBehind = serverVersion.localeCompare(PICKET_VERSION, 'en', { numeric: true }) > 0;
    return (
      <Question icon="updated" onClose={() => setPutOff(other)}>
        This server runs Picket {serverVersion}, and this app is {PICKET_VERSION}.{' '}
        {isBehind
          ? 'Update the app to get everything that the server offers.'
          : 'Some pages may not work until the server is updated.'}
      </Question>
    );
  }
  return (
    <Question
      icon="updated"
      intent="primary"
      cancelButtonText="Later"
      confirmButtonText="Refresh"
      onCancel={() => setPutOff(other)}
      onConfirm={() => location.reload()}
    >
      A new version of Picket is available. Refresh this page to use it. Comments that you have not
      sent are kept.
    </Question>
  );
}
