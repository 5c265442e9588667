import { Button, KeyComboTag, Tag } from '@blueprintjs/core';
import { useIsFetching } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { allows } from '../../src-shared/access/rights.ts';
import { COMMANDS } from '../../src-shared/commands/registry.ts';
import { read } from '../../src-shared/contract/permissions.ts';
import { OrganisationSwitcher } from '../access/OrganisationSwitcher.tsx';
import { runCommand } from '../commands/dispatch.ts';
import { DownloadsButton } from '../downloads/DownloadsButton.tsx';
import { useHost } from '../host/state.ts';
import { JobsButton } from '../jobs/JobsButton.tsx';
import { FavouriteButton } from '../overview/Favourite.tsx';
import { useCurrentPage } from '../overview/pages.ts';
import { Recorder } from '../recordings/Recorder.tsx';
import { useOrganisation } from '../session/current.ts';
import { UserMenu } from '../session/UserMenu.tsx';

export function Header(): ReactNode {
  const { org_id, rights, flags } = useOrganisation();
  const page = useCurrentPage();
  const isLoading = useIsFetching({ predicate: ({ state }) => state.data === undefined }) > 0;
  return (
    <header className="header">
      {isLoading && <div className="loading-bar" role="progressbar" aria-label="Fetching" />}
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
        {page && <FavouriteButton page={page} isCurrent />}
        <DownloadsButton />
        <Connection />
        <UserMenu />
      </div>
    </header>
  );
}

function Connection(): ReactNode {
  const live = useHost('live');
  const where = useHost('team_url') ?? 'the server';
  const title = live
    ? `Changes arrive from ${where} as they happen`
    : `Cannot reach ${where}. What you see may be out of date.`;
  return (
    <span className="row" role="status">
      <Tag minimal round htmlTitle={title} intent={live ? 'none' : 'warning'}>
        {live ? 'Online' : 'Connecting…'}
      </Tag>
    </span>
  );
}
