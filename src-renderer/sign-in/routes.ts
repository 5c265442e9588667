import type { RouteObject } from 'react-router';
import { SSO_RETURN_ROUTE } from '../../src-shared/sign-in/sso.ts';
import { AuthPage } from './AuthPage.tsx';
import { lazyPage } from '../shell/lazy-page.tsx';
import { laterPage } from '../shell/later.tsx';

const LoginPage = laterPage((parts) => parts.LoginPage);
const SsoReturnPage = laterPage((parts) => parts.SsoReturnPage);

const ResetPasswordPage = lazyPage(() => import('./ResetPasswordPage.tsx'), 'ResetPasswordPage');

/** The routes that need no session. */
export const signInRoutes: RouteObject[] = [
  { path: '/login', Component: LoginPage },
  { path: '/auth', Component: AuthPage },
  { path: SSO_RETURN_ROUTE, Component: SsoReturnPage },
  { path: '/reset-password', Component: ResetPasswordPage },
];
