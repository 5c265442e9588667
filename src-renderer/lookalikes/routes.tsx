import type { RouteObject } from 'react-router';
import { menuRoute } from '../portal/menu-route.tsx';
import { lazyPage } from '../shell/lazy-page.tsx';

const LookalikesPage = lazyPage(() => import('./LookalikesPage.tsx'), 'LookalikesPage');
const SourcesPage = lazyPage(() => import('./SourcesPage.tsx'), 'SourcesPage');
const ToolsPage = lazyPage(() => import('./ToolsPage.tsx'), 'ToolsPage');

export const lookalikeRoutes: RouteObject[] = [
  menuRoute('/lookalikes', 'fake-domains', <LookalikesPage />, 'lookalikes'),
  menuRoute('/lookalikes/sources', 'fake-domains', <SourcesPage />, 'lookalike-sources'),
  menuRoute('/tools', 'events', <ToolsPage />, 'tools'),
];
