import { providerAdmin, read } from '../../src-shared/contract/permissions.ts';
import { lazyPage } from '../shell/lazy-page.tsx';
import type { SettingsPage } from '../settings/page.ts';

export const assistantPages: SettingsPage[] = [
  {
    path: '/settings/a2a',
    title: 'A2A Hub',
    icon: 'exchange',
    group: 'account',
    order: 35,
    permission: read('incidents'),
    Component: lazyPage(() => import('../agents/HubPage.tsx'), 'HubPage'),
  },
  {
    path: '/provider/assistants',
    title: 'Assistants',
    icon: 'predictive-analysis',
    group: 'provider',
    order: 62,
    permission: providerAdmin,
    Component: lazyPage(() => import('./AssistantsPage.tsx'), 'AssistantsPage'),
  },
];
