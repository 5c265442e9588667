import { read } from '../../src-shared/contract/permissions.ts';
import { lazyPage } from '../settings/lazy-page.ts';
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
