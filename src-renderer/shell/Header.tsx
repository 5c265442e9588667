import { Button, KeyComboTag, Tag } from '@blueprintjs/core';
import { useIsFetching } from '@tanstack/react-query';
import type { ReactNode } from 'react';

import { COMMANDS } from '../../src-shared/commands/registry.ts';
import { OrganisationSwitcher } from '../access/OrganisationSwitcher.tsx';
import { runCommand } from '../commands/dispatch.ts';
import { DownloadsButton } from '../downloads/DownloadsButton.tsx';
import { useHost } from '../host/state.ts';
import { JobsButton } from '../jobs/JobsButton.tsx';

import { UserMenu } from '../session/UserMenu.tsx';

export function Header(): ReactNode {
  const isLoading = useIsFetching({ predicate: ({ state }) => state.data === undefined }) > 0;
  return (
    <header className="header">
      {isLoading && <div className="loading-bar" />}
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
        <JobsButton />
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
    <Tag minimal round role="status" htmlTitle={title} intent={live ? 'none' : 'warning'}>
      {live ? 'Online' : 'Connecting…'}
    </Tag>
  );
}
