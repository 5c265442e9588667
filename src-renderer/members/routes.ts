import type { RouteObject } from 'react-router';

/** The routes that need no session. */
export const invitationRoutes: RouteObject[] = [];
