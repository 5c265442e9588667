import { type ReactNode, useState } from 'react';
import type { SessionMetadata } from '../../src-shared/session/schemas.ts';
import { useHost } from '../host/state.ts';
import { Question } from '../shell/Question.tsx';

/** Tabs need a shared worker only to agree on inactivity, so it is missed only while that counts. */
export function WorkerNotice({ session }: { session: SessionMetadata }): ReactNode {
  const lacksWorkers = useHost('host') === 'browser' && typeof SharedWorker !== 'function';
  const [isRead, setRead] = useState(false);
  if (!lacksWorkers || session.session_management_version <= 1 || isRead) return null;
  return (
    <Question icon="warning-sign" onClose={() => setRead(true)}>
      This browser does not support shared workers. Each tab keeps its own inactivity timer, and one
      that times out logs out the others, so work in a single tab.
    </Question>
  );
}
