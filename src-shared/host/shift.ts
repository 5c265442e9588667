import { followChanges } from '../changes/follow.ts';
import { createApi, type Send } from '../client/api.ts';
import { type Alert, NotificationWatch } from '../notifications/watch.ts';
import { Desk, type Visit } from '../offline/desk.ts';
import type { Locker } from '../offline/locker.ts';
import { type Clock, pause } from '../time/clock.ts';
import type { Notice } from './bridge.ts';
import type { HostState } from './state.ts';

export interface ShiftOptions {
  clock: Clock;
  locker: Locker;
  send: Send;
  keepsReads: boolean;
  newKey: () => string;
  visit: () => Visit | null;
  update: (change: Partial<HostState>) => void;
  publish: (notice: Notice) => void;
  alert: (alert: Alert) => void;
}

const STREAM_HEAD_START = 500;

/** What runs in a host for as long as one user is signed in. */
export class Shift {
  readonly desk: Desk;
  readonly #options: ShiftOptions;
  readonly #notifications: NotificationWatch;
  readonly #tried = new AbortController();
  #following = new AbortController();

  constructor(options: ShiftOptions) {
    const { clock, send, update, publish, alert } = options;
    const api = createApi(send);
    this.#options = options;
    this.desk = new Desk({
      ...options,
      api,
      onChange: (unsent) => update({ unsent }),
      onSaved: (incident) => publish({ type: 'saved', incident }),
    });
    this.#notifications = new NotificationWatch({
      clock,
      api,
      onUnread: (unread) => update({ unread }),
      onAlert: alert,
    });
    this.reconnect();
  }

  /** What a window fetches before the stream is open, it has to fetch again. */
  untilStreamIsTried(): Promise<void> {
    return pause(this.#options.clock, STREAM_HEAD_START, this.#tried.signal);
  }

  /** Opens the change stream afresh, and sends what is waiting. */
  reconnect(): void {
    const { clock, send, update, publish } = this.#options;
    this.#following.abort();
    this.#following = new AbortController();
    update({ live: false });
    this.desk.outbox.hurry();
    void followChanges({
      clock,
      send,
      signal: this.#following.signal,
      onChanges: (changes) => {
        this.desk.hear(changes);
        publish({ type: 'changes', changes });
        if (changes.some(({ kind }) => kind === 'notifications' || kind === 'access'))
          this.#notifications.refresh();
      },
      onConnected: (live) => {
        update({ live });
        this.#tried.abort();
        if (!live) return;
        this.desk.outbox.hurry();
        this.#notifications.refresh();
      },
    });
  }

  end(reads: 'keep' | 'clear'): Promise<void> {
    this.#following.abort();
    this.#tried.abort();
    this.#notifications.stop();
    return this.desk.close(reads);
  }
}
