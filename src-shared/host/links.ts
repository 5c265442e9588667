import { serverOrigin } from '../client/server-url.ts';
import { refusal } from '../contract/problem.ts';
import { anyOf } from '../text/patterns.ts';

export const LINK_SCHEME = 'picket';

const LOCAL = 'local';
const LONGEST_LINK = 20_000;

/** Pages that only show something. Settings, sign-in and invitations are not among them. */
const PAGE = anyOf(
  'overview',
  'incidents',
  'events',
  'gti',
  'filters',
  'queue',
  'impacted',
  'hand-over',
  'tag-inventory',
  'asset-inventory',
  'imports',
  'coverage',
  'takedowns',
  'lookalikes',
  'purchases',
  'scans',
  'rescans',
);
const LINKABLE_PATH = new RegExp(String.raw`^/${PAGE}(/[\w-]{1,64}){0,2}$`);

export const isLinkable = (path: string): boolean => LINKABLE_PATH.test(path);

export interface AppLink {
  /** A team server's origin, or null for the local workspace. */
  server: string | null;
  route: string;
}

export function printAppLink({ server, route }: AppLink): string {
  const url = new URL(route, 'https://picket.invalid');
  url.searchParams.set('server', server ?? LOCAL);
  return `${LINK_SCHEME}://open${url.pathname}${url.search}`;
}

/** Any program or web page can send a link, so all but a page to show and its server is refused. */
export function parseAppLink(link: string): AppLink {
  const refused = refusal('invalid', 'This is not a link to a page of Picket.');
  const parts =
    link.length <= LONGEST_LINK && /^picket:\/\/open(\/[^?]*?)\/?\?([!-~]*)$/i.exec(link);
  const [, path = '', search = ''] = parts || [];
  const params = new URLSearchParams(search);
  const [server, ...others] = params.getAll('server');
  if (!LINKABLE_PATH.test(path) || search.includes('#') || !server || others.length > 0)
    throw refused;
  if (server !== LOCAL && serverOrigin(server) !== server) throw refused;
  params.delete('server');
  const query = params.toString();
  return { server: server === LOCAL ? null : server, route: query ? `${path}?${query}` : path };
}
