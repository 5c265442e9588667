import './doorway.css';
import type { ReactNode } from 'react';
// Inline, because the lock screen shows it when the server cannot serve it.
import icon from '../../assets/icon.svg?inline';
import { DownloadsButton } from '../downloads/DownloadsButton.tsx';
import { useHost } from '../host/state.ts';
import { PageTitle } from '../shell/States.tsx';

/** The page around everything that comes before a session. Downloads need none, so they are here. */
export function Doorway({
  title,
  subtitle,
  children,
}: {
  title: string;
  subtitle?: string;
  children: ReactNode;
}): ReactNode {
  const hasDownloads = useHost('downloads').length > 0;
  return (
    <main className="doorway">
      <PageTitle>{title}</PageTitle>
      <div className="corner">{hasDownloads && <DownloadsButton />}</div>
      <div className="sheet">
        <img src={icon} alt="Picket" width={40} height={40} />
        <h1>{title}</h1>
        <p className="muted">{subtitle}</p>
        {children}
      </div>
    </main>
  );
}
