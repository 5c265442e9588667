import type { RouteObject } from 'react-router';
import { menuRoute } from '../portal/menu-route.tsx';
import { lazyPage } from '../shell/lazy-page.tsx';

const LogsPage = lazyPage(() => import('./LogsPage.tsx'), 'LogsPage');
const PurchasesPage = lazyPage(() => import('./PurchasesPage.tsx'), 'PurchasesPage');

export const purchaseRoutes: RouteObject[] = [
  menuRoute('/purchases', 'purchases', <PurchasesPage />),
  menuRoute('/purchase-logs', 'purchases', <LogsPage />, 'purchase-logs'),
];
