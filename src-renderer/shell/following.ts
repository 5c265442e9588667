/** A record's window can follow the cursor of whichever list was used last. */
import { useEffect } from 'react';
import { useLocation, useNavigate } from 'react-router';
import { isFollowingRoute } from '../../src-shared/shell/routes.ts';
import { runCommand, useCommand } from '../commands/dispatch.ts';
import { bridge } from '../host/bridge.ts';
import { WINDOW_ID } from '../host/keys.ts';
import { routeIn, useOrganisation } from '../session/current.ts';
import { tellHost } from './toasts.ts';

let leader: string | undefined;
bridge.subscribe((notice) => {
  if (notice.type === 'selection') leader = notice.by;
});

/** For a list: `path` is the window of the record under its cursor, and may name an organisation. */
export function useLeading(path: string | undefined): void {
  const { org_id } = useOrganisation();
  const route = path && routeIn(org_id, path);
  const lead = (): void => {
    if (route) tellHost('tellWindows', { type: 'selection', route, by: WINDOW_ID });
  };
  useEffect(lead, [route]);
  useEffect(
    () =>
      bridge.subscribe(
        (notice) => notice.type === 'step' && leader === WINDOW_ID && runCommand(notice.command),
      ),
    [],
  );
  useCommand(
    'openFollower',
    () => {
      lead();
      tellHost('openWindow', { route: `${route}&follow=1` });
    },
    Boolean(route),
  );
}

/** For a record's window. While it follows, j and k move the list that it follows. */
export function useFollowing(): [isFollowing: boolean, toggle: () => void] {
  const { pathname, search } = useLocation();
  const navigate = useNavigate();
  const isFollowing = isFollowingRoute(pathname + search);
  useEffect(() => {
    if (!isFollowing) return undefined;
    return bridge.subscribe((notice) => {
      if (notice.type === 'selection')
        void navigate(`${notice.route}&follow=1`, { replace: true, flushSync: true });
    });
  }, [isFollowing, navigate]);
  const step = (command: 'nextRow' | 'previousRow') => (): void =>
    tellHost('tellWindows', { type: 'step', command });
  useCommand('nextRow', step('nextRow'), isFollowing);
  useCommand('previousRow', step('previousRow'), isFollowing);

  function toggle(): void {
    const params = new URLSearchParams(search);
    if (isFollowing) params.delete('follow');
    else params.set('follow', '1');
    void navigate({ search: params.toString() }, { replace: true });
  }
  useCommand(
    'openFollower',
    toggle,
    true,
    isFollowing ? 'Stop following the list' : 'Follow the list',
  );
  return [isFollowing, toggle];
}
