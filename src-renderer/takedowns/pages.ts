import { read } from '../../src-shared/contract/permissions.ts';
import { lazyPage } from '../shell/lazy-page.tsx';
import type { SettingsPage } from '../settings/page.ts';

export const takedownPages: SettingsPage[] = [
  {
    path: '/settings/takedowns',
    title: 'Takedown notices',
    icon: 'take-action',
    group: 'organisation',
    order: 47,
    permission: read('takedowns'),
    Component: lazyPage(() => import('./SettingsPage.tsx'), 'TakedownSettingsPage'),
  },
];
