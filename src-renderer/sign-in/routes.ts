import type { RouteObject } from 'react-router';
import { LoginPage } from '../session/LoginPage.tsx';

/** The routes that need no session. */
export const signInRoutes: RouteObject[] = [{ path: '/login', Component: LoginPage }];
