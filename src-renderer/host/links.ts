import { printAppLink } from '../../src-shared/host/links.ts';
import { useHost } from './state.ts';

export interface Links {
  /** Opens in the desktop app. */
  app: string;
  /** Null for the desktop app's local workspace, which has no lasting address. */
  browser: string | null;
}

/** Gives the links to a route, such as `/filters/ID?org=ORG`, on the server in use. */
export function useLinks(): (route: string) => Links {
  const teamUrl = useHost('team_url');
  const server = useHost('host') === 'browser' ? location.origin : teamUrl;
  return (route) => ({ app: printAppLink({ server, route }), browser: server && server + route });
}
