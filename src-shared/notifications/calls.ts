import { z } from 'zod';
import { defineCall, Done, Id } from '../contract/call.ts';
import { signedIn } from '../contract/permissions.ts';
import { Notification } from './notification.ts';

export const notificationCalls = {
  listNotifications: defineCall({
    summary: "The caller's latest notifications, from every organisation that they work in",
    method: 'GET',
    path: '/api/v2/notifications',
    permission: signedIn,
    reply: z.object({ items: z.array(Notification) }),
  }),
  markNotificationsRead: defineCall({
    summary: 'Mark notifications as read; all of them without `ids`',
    method: 'PUT',
    path: '/api/v2/notifications/read',
    permission: signedIn,
    body: z.object({ ids: z.array(Id).max(500).optional() }),
    reply: Done,
  }),
};
