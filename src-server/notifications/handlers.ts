import type { notificationCalls } from '../../src-shared/notifications/calls.ts';
import type { Handlers } from '../http/handler.ts';

export const notificationHandlers: Handlers<typeof notificationCalls> = {};
