import type { RouteObject } from 'react-router';
import { SSO_RETURN_ROUTE } from '../../src-shared/sign-in/sso.ts';
import { LoginPage } from '../session/LoginPage.tsx';
import { AuthPage } from './AuthPage.tsx';
import { SsoReturnPage } from './SsoReturnPage.tsx';
import { lazyPage } from '../shell/lazy-page.tsx';

const ResetPasswordPage = lazyPage(() => import('./ResetPasswordPage.tsx'), 'ResetPasswordPage');

/** The routes that need no session. */
export const signInRoutes: RouteObject[] = [
  { path: '/login', Component: LoginPage },
  { path: '/auth', Component: AuthPage },
  { path: SSO_RETURN_ROUTE, Component: SsoReturnPage },
  { path: '/reset-password', Component: ResetPasswordPage },
];
