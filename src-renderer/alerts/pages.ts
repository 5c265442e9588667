import { read } from '../../src-shared/contract/permissions.ts';
import { lazyPage } from '../shell/lazy-page.tsx';
import type { SettingsPage } from '../settings/page.ts';

export const alertPages: SettingsPage[] = [
  {
    path: '/settings/email-groups',
    title: 'E-mail groups',
    icon: 'envelope',
    group: 'alerts',
    order: 10,
    permission: read('rules'),
    Component: lazyPage(() => import('./EmailGroupsPage.tsx'), 'EmailGroupsPage'),
  },
  {
    path: '/settings/integrations',
    title: 'Integrations',
    icon: 'data-connection',
    group: 'alerts',
    order: 20,
    permission: read('rules'),
    Component: lazyPage(() => import('./IntegrationsPage.tsx'), 'IntegrationsPage'),
  },
  {
    path: '/settings/scheduled-reports',
    title: 'Rule reports',
    icon: 'calendar',
    group: 'alerts',
    order: 30,
    permission: read('reports'),
    Component: lazyPage(() => import('./ScheduledReportsPage.tsx'), 'ScheduledReportsPage'),
  },
  {
    path: '/settings/deliveries',
    title: 'Delivery log',
    icon: 'send-message',
    group: 'alerts',
    order: 40,
    permission: read('rules'),
    Component: lazyPage(() => import('./DeliveriesPage.tsx'), 'DeliveriesPage'),
  },
];
