import type { RouteObject } from 'react-router';
import { lazyPage } from '../shell/lazy-page.tsx';

const InvitationPage = lazyPage(
  () => import('../invitations/InvitationPage.tsx'),
  'InvitationPage',
);

/** The routes that need no session. */
export const invitationRoutes: RouteObject[] = [{ path: '/invitation', Component: InvitationPage }];
