import { apiFor } from '../data/calls.ts';
import { bridge } from '../host/bridge.ts';
import { tellHost, toastError } from '../shell/toasts.ts';

/** All of them, without ids. */
export function markRead(ids?: string[]): void {
  apiFor(undefined)('markNotificationsRead', { body: { ids } }).catch((error: unknown) =>
    toastError('Failed to mark as read', error),
  );
}

/** In a browser, one tab shows the system's notifications. On the desktop, main does. */
export function showBrowserAlerts(): void {
  bridge.subscribe((notice) => {
    if (notice.type !== 'alert' || globalThis.Notification?.permission !== 'granted') return;
    const { title, body, route, ids, is_urgent } = notice.alert;
    new Notification(title, { body, requireInteraction: is_urgent }).addEventListener(
      'click',
      () => {
        tellHost('openWindow', { route });
        markRead(ids);
      },
    );
  });
}
