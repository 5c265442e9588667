import './frame.css';
import type { ReactNode } from 'react';
import { Outlet, useNavigate } from 'react-router';
import type { CommandId } from '../../src-shared/commands/registry.ts';
import { useCommand } from '../commands/dispatch.ts';
import { KeysHelp } from '../commands/KeysHelp.tsx';
import { Palette } from '../commands/Palette.tsx';
import { useWatchForFirstPage } from '../data/first-page.ts';
import { ImportTarget } from '../imports/ImportTarget.tsx';
import { usePages } from '../overview/pages.ts';
import { useCountVisits } from '../overview/visits.ts';
import { useOpenWindow, useSession } from '../session/current.ts';
import { LogOut } from '../session/LogOut.tsx';
import { Banners } from './Banners.tsx';
import { Header } from './Header.tsx';
import { fetchLaterParts } from './later.tsx';
import { Navigation } from './Navigation.tsx';
import { useShowsNavigation } from './NavigationButton.tsx';

// Made once, so that React passes them over when a step through a list changes the route.
const TOP = (
  <>
    <Header />
    <Banners />
  </>
);
const SIDE = <Navigation />;
const OVERLAYS = (
  <>
    <ImportTarget />
    <Palette />
    <KeysHelp />
    <LogOut />
  </>
);

/** What surrounds every page. */
export function Frame(): ReactNode {
  const navigate = useNavigate();
  const openWindow = useOpenWindow();
  const pages = usePages();
  const showsNavigation = useShowsNavigation();
  const { user } = useSession();
  useCommand('newWindow', () => openWindow('/overview'));

  useCommand('goBack', () => void navigate(-1));
  useCommand('goForward', () => void navigate(1));
  useCommand('goToSettings', () => void navigate('/settings'));
  useCommand('goToProviderConsole', () => void navigate('/provider'), user.is_provider_staff);
  useCountVisits();
  useWatchForFirstPage(fetchLaterParts);
  return (
    <div className="frame">
      {TOP}
      <div className="frame-body">
        {showsNavigation && SIDE}
        <main>
          <Outlet />
        </main>
      </div>
      {pages.map(
        ({ key, command, name, path }) =>
          command && <PageCommand key={key} {...{ command, name, path }} />,
      )}
      {OVERLAYS}
    </div>
  );
}

/** A page's command is there only while the page is offered, and goes by the page's name. */
function PageCommand({
  command,
  name,
  path,
}: {
  command: CommandId;
  name: string;
  path: string;
}): ReactNode {
  const navigate = useNavigate();
  useCommand(
    command,
    () => void navigate(path),
    true,
    command.startsWith('show') ? undefined : `Go to ${name}`,
  );
  return null;
}
