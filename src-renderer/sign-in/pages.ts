import { lazy } from 'react';
import { providerAdmin, read, signedIn } from '../../src-shared/contract/permissions.ts';
import type { SettingsPage } from '../settings/page.ts';

export const signInPages: SettingsPage[] = [
  {
    path: '/settings/security',
    title: 'Security',
    icon: 'shield',
    group: 'account',
    order: 20,
    permission: signedIn,
    Component: lazy(async () => ({ default: (await import('./SecurityPage.tsx')).SecurityPage })),
  },
  {
    path: '/settings/api-tokens',
    title: 'API tokens',
    icon: 'key',
    group: 'account',
    order: 30,
    permission: signedIn,
    Component: lazy(async () => ({ default: (await import('./ApiTokensPage.tsx')).ApiTokensPage })),
  },
  {
    path: '/settings/sign-in',
    title: 'Sign-in',
    icon: 'log-in',
    group: 'organisation',
    order: 70,
    permission: read('organisation'),
    Component: lazy(async () => ({ default: (await import('./SignInPage.tsx')).SignInPage })),
  },
  {
    path: '/provider/sessions',
    title: 'Sessions',
    icon: 'time',
    group: 'provider',
    order: 65,
    permission: providerAdmin,
    Component: lazy(async () => ({
      default: (await import('../session/SessionsPage.tsx')).SessionsPage,
    })),
  },
];
