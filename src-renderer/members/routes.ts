import type { RouteObject } from 'react-router';
import { InvitationPage } from '../invitations/InvitationPage.tsx';

/** The routes that need no session. */
export const invitationRoutes: RouteObject[] = [{ path: '/invitation', Component: InvitationPage }];
