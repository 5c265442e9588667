import { providerAdmin } from '../../src-shared/contract/permissions.ts';
import { EXPORT_PERMISSION } from '../../src-shared/operations/customer-data.ts';
import { lazyPage } from '../shell/lazy-page.tsx';
import type { SettingsPage } from '../settings/page.ts';

export const operationPages: SettingsPage[] = [
  {
    path: '/settings/data',
    title: 'Data',
    icon: 'database',
    group: 'organisation',
    order: 90,
    permission: EXPORT_PERMISSION,
    Component: lazyPage(() => import('./DataPage.tsx'), 'DataPage'),
  },
  {
    path: '/provider/server',
    title: 'Server settings',
    icon: 'server',
    group: 'provider',
    order: 60,
    permission: providerAdmin,
    Component: lazyPage(() => import('./ServerPage.tsx'), 'ServerPage'),
  },
];
