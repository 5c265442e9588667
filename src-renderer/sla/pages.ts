import { read } from '../../src-shared/contract/permissions.ts';
import { lazyPage } from '../shell/lazy-page.tsx';
import type { SettingsPage } from '../settings/page.ts';

export const slaPages: SettingsPage[] = [
  {
    path: '/settings/sla',
    title: 'SLA and escalation',
    icon: 'stopwatch',
    group: 'organisation',
    order: 45,
    permission: read('organisation'),
    Component: lazyPage(() => import('./SlaPage.tsx'), 'SlaPage'),
  },
];
