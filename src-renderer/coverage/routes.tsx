import type { RouteObject } from 'react-router';
import { menuRoute } from '../portal/menu-route.tsx';
import { lazyPage } from '../shell/lazy-page.tsx';

const CoveragePage = lazyPage(() => import('./CoveragePage.tsx'), 'CoveragePage');

export const coverageRoutes: RouteObject[] = [
  menuRoute('/coverage', 'imports', <CoveragePage />, 'coverage'),
];
