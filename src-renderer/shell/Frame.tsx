import './frame.css';
import type { ReactNode } from 'react';
import { Outlet, useNavigate } from 'react-router';
import { useCommand } from '../commands/dispatch.ts';
import { KeysHelp } from '../commands/KeysHelp.tsx';
import { Palette } from '../commands/Palette.tsx';
import { ImportTarget } from '../imports/ImportTarget.tsx';
import { useOpenWindow } from '../session/current.ts';
import { Banners } from './Banners.tsx';
import { Header } from './Header.tsx';
import { Navigation } from './Navigation.tsx';
import { tellHost } from './toasts.ts';

/** What surrounds every page. A record's own window goes without the navigation. */
export function Frame({ hasNavigation }: { hasNavigation: boolean }): ReactNode {
  const navigate = useNavigate();
  const openWindow = useOpenWindow();
  useCommand('newWindow', () => openWindow('/incidents'));
  useCommand('signOut', () => tellHost('signOut', null));
  useCommand('goBack', () => void navigate(-1));
  useCommand('goForward', () => void navigate(1));
  return (
    <div className="frame">
      <Header />
      <Banners />
      <div className="frame-body">
        {hasNavigation && <Navigation />}
        <main>
          <Outlet />
        </main>
      </div>
      <ImportTarget />
      <Palette />
      <KeysHelp />
    </div>
  );
}
