import type { RouteObject } from 'react-router';
import { SSO_RETURN_ROUTE } from '../../src-shared/sign-in/sso.ts';
import { AuthPage } from './AuthPage.tsx';
import { lazyPage } from '../shell/lazy-page.tsx';
import { later } from '../shell/later.tsx';

const LoginPage = later((parts) => parts.LoginPage);
const SsoReturnPage = later((parts) => parts.SsoReturnPage);

const ResetPasswordPage = lazyPage(() => import('./ResetPasswordPage.tsx'), 'ResetPasswordPage');

/** The routes that need no session. */
export const signInRoutes: RouteObject[] = [
  { path: '/login', Component: LoginPage },
  { path: '/auth', Component: AuthPage },
  { path: SSO_RETURN_ROUTE, Component: SsoReturnPage },
  { path: '/reset-password', Component: ResetPasswordPage },
];
