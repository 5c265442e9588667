import { Button, type IconName, PopoverNext, ProgressBar } from '@blueprintjs/core';
import { type ReactNode, useState } from 'react';
import { type Download, isUnderWay } from '../../src-shared/downloads/download.ts';
import { formatBytes } from '../../src-shared/text/count.ts';
import { useCommand } from '../commands/dispatch.ts';
import { useHost } from '../host/state.ts';
import { Time } from '../shell/Time.tsx';
import { tellHost } from '../shell/toasts.ts';

/** The Downloads panel. It needs no session and no server. */
export function DownloadsButton(): ReactNode {
  const downloads = useHost('downloads');
  const [isOpen, setOpen] = useState(false);
  useCommand('showDownloads', () => setOpen(true));
  const underWay = downloads.filter(isUnderWay).length;
  const panel = (
    <section className="panel" aria-label="Downloads">
      <h2 className="label">Downloads</h2>
      {downloads.length === 0 && (
        <span className="muted">Reports that you download from a list appear here.</span>
      )}
      <ul>
        {downloads.map((download) => (
          <Item key={download.id} download={download} />
        ))}
      </ul>
    </section>
  );
  return (
    <PopoverNext
      placement="bottom-end"
      arrow={false}
      content={panel}
      isOpen={isOpen}
      onInteraction={setOpen}
    >
      <Button
        variant="minimal"
        size="small"
        icon="download"
        intent={underWay ? 'primary' : 'none'}
        text={underWay ? `Downloads (${underWay})` : 'Downloads'}
      />
    </PopoverNext>
  );
}

function Item({ download }: { download: Download }): ReactNode {
  const { id, name, state, progress, bytes, error, started_at } = download;
  const isDesktop = useHost('host') === 'desktop';
  const action = (
    channel: `${'open' | 'reveal' | 'cancel' | 'forget'}Download`,
    icon: IconName,
    label: string,
  ): ReactNode => (
    <Button
      variant="minimal"
      size="small"
      icon={icon}
      title={label}
      aria-label={`${label}: ${name}`}
      onClick={() => tellHost(channel, { id })}
    />
  );
  const status = {
    preparing: 'Preparing',
    saving: 'Saving',
    done: formatBytes(bytes),
    cancelled: 'Cancelled',
    failed: error,
  }[state];
  return (
    <li>
      <div className="row">
        <div className="grow">
          {name}
          <div className={state === 'failed' ? 'danger' : 'muted'}>
            {status} · <Time at={started_at} />
          </div>
        </div>
        {state === 'done' &&
          action(
            'openDownload',
            isDesktop ? 'document-open' : 'download',
            isDesktop ? 'Open' : 'Save again',
          )}
        {state === 'done' &&
          isDesktop &&
          action('revealDownload', 'folder-open', 'Show in its folder')}
        {isUnderWay(download)
          ? action('cancelDownload', 'stop', 'Cancel')
          : action('forgetDownload', 'cross', 'Take off this list')}
      </div>
      {isUnderWay(download) && (
        <ProgressBar aria-label={name} intent="primary" stripes={false} value={progress} />
      )}
    </li>
  );
}
