import { app, Notification } from 'electron';
import type { HostState } from '../../src-shared/host/state.ts';
import { userIdOf } from '../../src-shared/session/state.ts';
import type { Windows } from '../windows/windows.ts';

const MOST_KEPT = 50;

interface Shown {
  title: string;
  body: string;
  is_urgent: boolean;
}

/** Linux's notification daemons read a body as markup, and a record's title is hostile. */
const asPlainText = (body: string): string =>
  process.platform === 'linux'
    ? body.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;')
    : body;

/** The system's notifications, and the badge on the app's icon. */
export class Alerts {
  readonly #windows: Windows;
  /** One that nothing refers to is collected, and its click goes unheard. */
  #shown: Notification[] = [];
  #unread = 0;
  #reader: string | null = null;

  constructor(windows: Windows) {
    this.#windows = windows;
  }

  show({ title, body, is_urgent }: Shown, onClick: () => void): void {
    const window = this.#windows.inFront();
    if (is_urgent && window && !window.isFocused()) window.flashFrame(true);
    if (!Notification.isSupported()) return;
    const urgency = is_urgent ? 'critical' : 'normal';
    const notification = new Notification({ title, body: asPlainText(body), urgency });
    this.#shown = [...this.#shown, notification].slice(-MOST_KEPT);
    notification.on('click', onClick).show();
  }

  /** Notifications name records, so they go with the session that may see those. */
  follow({ session, ...state }: HostState): void {
    const unread = session.phase === 'signed-out' ? (session.p0_count ?? 0) : state.unread;
    if (unread !== this.#unread) app.setBadgeCount(unread);
    this.#unread = unread;
    const reader = session.phase === 'locked' ? null : userIdOf(session);
    if (reader === this.#reader) return;
    this.#reader = reader;
    for (const notification of this.#shown) notification.close();
    this.#shown = [];
  }
}
