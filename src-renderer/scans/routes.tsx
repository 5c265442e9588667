import type { RouteObject } from 'react-router';
import { menuRoute } from '../portal/menu-route.tsx';
import { lazyPage } from '../shell/lazy-page.tsx';

const GuidePage = lazyPage(() => import('./GuidePage.tsx'), 'GuidePage');
const RescansPage = lazyPage(() => import('./RescansPage.tsx'), 'RescansPage');
const ScansPage = lazyPage(() => import('./ScansPage.tsx'), 'ScansPage');

export const scanRoutes: RouteObject[] = [
  menuRoute('/scans', 'scans', <ScansPage />),
  menuRoute('/rescans', 'scans', <RescansPage />, 'rescans'),
  menuRoute('/set-up-guide', 'scans', <GuidePage />, 'set-up-guide'),
];
