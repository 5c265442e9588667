import { Button, PopoverNext, Tag } from '@blueprintjs/core';
import { type ReactNode, useState } from 'react';
import { formatNumber } from '../../src-shared/text/count.ts';
import { useCommand } from '../commands/dispatch.ts';
import { useHost } from '../host/state.ts';
import { UnsentItem } from './UnsentItem.tsx';

/** Whether the server is there, and the outbox while it holds anything. */
export function Connection(): ReactNode {
  const live = useHost('live');
  const isOffline = useHost('offline_since') !== null;
  const where = useHost('team_url') ?? 'the server';
  const unsent = useHost('unsent').filter(({ is_late }) => is_late);
  const [isOpen, setOpen] = useState(false);
  useCommand('showOutbox', () => setOpen(true), unsent.length > 0);
  if (isOpen && unsent.length === 0) setOpen(false);
  const isOnline = live && !isOffline;
  const title = isOnline
    ? `Changes arrive from ${where} as they happen`
    : `Cannot reach ${where}. What you see may be out of date.`;
  const panel = (
    <section className="panel" aria-label="Outbox" tabIndex={0}>
      <h2 className="label">Outbox</h2>
      <ul>
        {unsent.map((entry) => (
          <li key={entry.id}>
            <strong>{entry.write.label}</strong>
            <UnsentItem entry={entry} />
          </li>
        ))}
      </ul>
    </section>
  );
  return (
    <>
      {unsent.length > 0 && (
        <PopoverNext
          placement="bottom-end"
          arrow={false}
          autoFocus
          content={panel}
          isOpen={isOpen}
          onInteraction={setOpen}
        >
          <Button
            variant="minimal"
            size="small"
            icon="outdated"
            text={`${formatNumber(unsent.length)} unsent`}
          />
        </PopoverNext>
      )}
      <span className="row" role="status">
        <Tag minimal round htmlTitle={title} intent={isOnline ? 'none' : 'warning'}>
          {isOnline ? 'Online' : isOffline ? 'Offline' : 'Connecting…'}
        </Tag>
      </span>
    </>
  );
}
