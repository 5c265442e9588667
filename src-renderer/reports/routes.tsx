import type { ComponentType } from 'react';
import type { RouteObject } from 'react-router';
import { menuRoute } from '../portal/menu-route.tsx';
import { lazyPage } from '../shell/lazy-page.tsx';

const route = (key: string, Page: ComponentType, rest = ''): RouteObject =>
  menuRoute(`/${key}${rest}`, 'reports', <Page />, key);

const ReportsPage = lazyPage(() => import('./ReportsPage.tsx'), 'ReportsPage');
const SchedulesPage = lazyPage(() => import('./SchedulesPage.tsx'), 'SchedulesPage');
const ExecutiveReportsPage = lazyPage(
  () => import('./executive/ExecutiveReportsPage.tsx'),
  'ExecutiveReportsPage',
);
const ReportEditor = lazyPage(() => import('./executive/ReportEditor.tsx'), 'ReportEditor');
const MonthEndPage = lazyPage(() => import('./executive/MonthEndPage.tsx'), 'MonthEndPage');
const TemplatePage = lazyPage(() => import('./executive/TemplatePage.tsx'), 'TemplatePage');

export const reportRoutes: RouteObject[] = [
  route('reports', ReportsPage),
  route('scheduled-reports', SchedulesPage),
  route('executive-reports', ExecutiveReportsPage),
  route('executive-reports', ReportEditor, '/:id'),
  route('month-end', MonthEndPage),
  route('month-end', TemplatePage, '/:id'),
];
