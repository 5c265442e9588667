import type { ComponentType, ReactNode } from 'react';
import type { RouteObject } from 'react-router';
import { read } from '../../src-shared/contract/permissions.ts';
import { MenuPage } from '../portal/MenuPage.tsx';
import { useWhyNot } from '../session/current.ts';
import { lazyPage } from '../shell/lazy-page.tsx';
import { NoDashboard } from './NoDashboard.tsx';

const ExecutivePage = lazyPage(() => import('./executive/ExecutivePage.tsx'), 'ExecutivePage');
const DashboardsPage = lazyPage(() => import('./DashboardsPage.tsx'), 'DashboardsPage');
const DashboardPage = lazyPage(() => import('./DashboardPage.tsx'), 'DashboardPage');

function Guarded({ Page, entry }: { Page: ComponentType; entry: string }): ReactNode {
  const why = useWhyNot(read('dashboards'));
  if (why) return <NoDashboard why={why} />;
  return (
    <MenuPage menu="dashboards" entry={entry}>
      <Page />
    </MenuPage>
  );
}

export const dashboardRoutes: RouteObject[] = [
  {
    path: '/executive-dashboard',
    element: <Guarded Page={ExecutivePage} entry="executive-dashboard" />,
  },
  { path: '/dashboards', element: <Guarded Page={DashboardsPage} entry="dashboards" /> },
  { path: '/dashboards/:id', element: <Guarded Page={DashboardPage} entry="" /> },
];
