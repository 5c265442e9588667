import type { RouteObject } from 'react-router';
import { menuRoute } from '../portal/menu-route.tsx';
import { lazyPage } from '../shell/lazy-page.tsx';

const ImportsPage = lazyPage(() => import('./ImportsPage.tsx'), 'ImportsPage');

export const importRoutes: RouteObject[] = [menuRoute('/imports', 'imports', <ImportsPage />)];
