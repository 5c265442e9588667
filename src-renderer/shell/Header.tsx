import { Button, KeyComboTag } from '@blueprintjs/core';
import { useIsFetching } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { allows } from '../../src-shared/access/rights.ts';
import { COMMANDS } from '../../src-shared/commands/registry.ts';
import { read } from '../../src-shared/contract/permissions.ts';
import { OrganisationSwitcher } from '../access/OrganisationSwitcher.tsx';
import { VoiceButton } from '../assistant/VoiceButton.tsx';
import { runCommand } from '../commands/dispatch.ts';
import { DownloadsButton } from '../downloads/DownloadsButton.tsx';
import { JobsButton } from '../jobs/JobsButton.tsx';
import { NotificationsButton } from '../notifications/NotificationsButton.tsx';
import { Connection } from '../offline/Connection.tsx';
import { FavouriteButton } from '../overview/Favourite.tsx';
import { useCurrentPage } from '../overview/pages.ts';
import { Recorder } from '../recordings/Recorder.tsx';
import { useOrganisation } from '../session/current.ts';
import { UserMenu } from '../session/UserMenu.tsx';
import { NavigationButton } from './NavigationButton.tsx';
import { WindowButton } from './WindowButton.tsx';

export function Header(): ReactNode {
  const { org_id, rights, flags } = useOrganisation();

  return (
    <header className="header">
      <LoadingBar />
      <NavigationButton />
      <OrganisationSwitcher />
      <Button
        className="palette-button"
        variant="outlined"
        size="small"
        icon="search"
        alignText="start"
        onClick={() => runCommand('showPalette')}
      >
        <span className="row spread">
          {COMMANDS.showPalette.label}
          <KeyComboTag combo={COMMANDS.showPalette.keys} minimal />
        </span>
      </Button>
      <div className="row">
        {flags.session_recorder && <Recorder orgId={org_id} />}
        {allows(rights, read('jobs')) && <JobsButton />}
        <VoiceButton />
        <CurrentFavourite />
        <WindowButton />
        <NotificationsButton />
        <DownloadsButton />
        <Connection />
        <UserMenu />
      </div>
    </header>
  );
}

/** For what a screen is waiting on, and not for what is fetched ahead. */
function LoadingBar(): ReactNode {
  const waiting = useIsFetching({
    predicate: (query) => query.state.data === undefined && query.isActive(),
  });
  return waiting > 0 && <div className="loading-bar" role="progressbar" aria-label="Fetching" />;
}

function CurrentFavourite(): ReactNode {
  const page = useCurrentPage();
  return page && <FavouriteButton page={page} isCurrent />;
}
