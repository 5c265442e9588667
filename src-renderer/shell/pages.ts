import { providerAdmin, signedIn } from '../../src-shared/contract/permissions.ts';
import { lazyPage } from './lazy-page.tsx';
import type { SettingsPage } from '../settings/page.ts';

export const shellPages: SettingsPage[] = [
  {
    path: '/settings/desktop',
    title: 'Desktop app',
    icon: 'desktop',
    group: 'account',
    order: 40,
    permission: signedIn,
    appliesTo: ({ host }) => host === 'desktop',
    Component: lazyPage(() => import('../desktop/DesktopPage.tsx'), 'DesktopPage'),
  },
  {
    path: '/provider/portal',
    title: 'Portal configuration',
    icon: 'diagram-tree',
    group: 'provider',
    order: 50,
    permission: providerAdmin,
    Component: lazyPage(() => import('../portal/PortalPage.tsx'), 'PortalPage'),
  },
  {
    path: '/provider/recordings',
    title: 'Session recordings',
    icon: 'video',
    group: 'provider',
    order: 70,
    permission: providerAdmin,
    Component: lazyPage(() => import('../recordings/RecordingsPage.tsx'), 'RecordingsPage'),
  },
];
