import { providerAdmin, read, signedIn } from '../../src-shared/contract/permissions.ts';
import { lazyPage } from '../shell/lazy-page.tsx';
import type { SettingsPage } from '../settings/page.ts';

export const signInPages: SettingsPage[] = [
  {
    path: '/settings/security',
    title: 'Security',
    icon: 'shield',
    group: 'account',
    order: 20,
    permission: signedIn,
    Component: lazyPage(() => import('./SecurityPage.tsx'), 'SecurityPage'),
  },
  {
    path: '/settings/api-tokens',
    title: 'API tokens',
    icon: 'key',
    group: 'account',
    order: 30,
    permission: signedIn,
    Component: lazyPage(() => import('./ApiTokensPage.tsx'), 'ApiTokensPage'),
  },
  {
    path: '/settings/sign-in',
    title: 'Sign-in',
    icon: 'log-in',
    group: 'organisation',
    order: 70,
    permission: read('organisation'),
    Component: lazyPage(() => import('./SignInPage.tsx'), 'SignInPage'),
  },
  {
    path: '/provider/sessions',
    title: 'Sessions',
    icon: 'time',
    group: 'provider',
    order: 65,
    permission: providerAdmin,
    Component: lazyPage(() => import('../session/SessionsPage.tsx'), 'SessionsPage'),
  },
];
