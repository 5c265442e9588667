import { Button } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { useLocation } from 'react-router';
import { COMMANDS } from '../../src-shared/commands/registry.ts';
import { isRecordRoute } from '../../src-shared/shell/routes.ts';
import { useCommand } from '../commands/dispatch.ts';
import { useLinks } from '../host/links.ts';
import { isLinkable } from '../../src-shared/host/links.ts';
import { routeIn, useOrganisation } from '../session/current.ts';
import { useFollowing } from './following.ts';
import { copyText, tellHost } from './toasts.ts';

/** A page can be opened again in a window of its own. A record's window can follow a list. */
export function WindowButton(): ReactNode {
  const { pathname, search } = useLocation();
  const route = routeIn(useOrganisation().org_id, pathname + search);
  const linksTo = useLinks();
  const copyLink = (): void =>
    copyText(linksTo(route.replace('&follow=1', '')).app, 'a link to this page');
  useCommand('copyAppLink', copyLink, isLinkable(pathname));
  return isRecordRoute(pathname) ? <Follow /> : <OpenAgain route={route} />;
}

function OpenAgain({ route }: { route: string }): ReactNode {
  const open = (): void => tellHost('openWindow', { route });
  const { label } = COMMANDS.openPageInWindow;
  useCommand('openPageInWindow', open);
  return (
    <Button
      variant="minimal"
      size="small"
      icon="applications"
      aria-label={label}
      title={label}
      onClick={open}
    />
  );
}

function Follow(): ReactNode {
  const [isFollowing, toggle] = useFollowing();
  return (
    <Button
      variant="minimal"
      size="small"
      icon="link"
      active={isFollowing}
      aria-pressed={isFollowing}
      text={isFollowing ? 'Following' : 'Follow'}
      title="Show whichever record the list's cursor is on (f)"
      onClick={toggle}
    />
  );
}
