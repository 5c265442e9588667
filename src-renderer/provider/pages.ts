import { providerStaff } from '../../src-shared/contract/permissions.ts';
import { lazyPage } from '../shell/lazy-page.tsx';
import type { SettingsPage } from '../settings/page.ts';

const CONSOLE = { group: 'provider', permission: providerStaff } as const;

export const providerPages: SettingsPage[] = [
  {
    ...CONSOLE,
    path: '/provider/organisations',
    title: 'Organisations',
    icon: 'th-list',
    order: 10,
    Component: lazyPage(() => import('./CustomersPage.tsx'), 'CustomersPage'),
  },
  {
    ...CONSOLE,
    path: '/provider/users',
    title: 'All users',
    icon: 'id-number',
    order: 20,
    Component: lazyPage(() => import('./UsersPage.tsx'), 'UsersPage'),
  },
  {
    ...CONSOLE,
    path: '/provider/demo-requests',
    title: 'Demo requests',
    icon: 'presentation',
    order: 30,
    Component: lazyPage(() => import('../demos/DemoRequestsPage.tsx'), 'DemoRequestsPage'),
  },
  {
    ...CONSOLE,
    path: '/provider/regions',
    title: 'Regions',
    icon: 'globe',
    order: 40,
    Component: lazyPage(() => import('../regions/RegionsPage.tsx'), 'RegionsPage'),
  },
];
