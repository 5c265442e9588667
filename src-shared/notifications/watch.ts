import type { Api } from '../client/api.ts';
import { count } from '../text/count.ts';
import { type Clock, MINUTE, pause, SECOND } from '../time/clock.ts';
import { MOST_TOLD_SINGLY, type Notification } from './notification.ts';

/** The least time between two looks, however fast an import announces P0s. */
const LOOK_INTERVAL = SECOND;
/** A flood that is still growing after this long is told again. */
const REMINDER_INTERVAL = 5 * MINUTE;

/** What the system is asked to show. */
export interface Alert {
  title: string;
  body: string;
  route: string;
  is_urgent: boolean;
  /** The notifications that a click has dealt with. */
  ids: string[];
}

export interface WatchOptions {
  clock: Clock;
  api: Api;
  onUnread: (total: number) => void;
  onAlert: (alert: Alert) => void;
}

/** Follows one user's notifications. Those from before it started are counted, and not shown. */
export class NotificationWatch {
  readonly #options: WatchOptions;
  readonly #stopping = new AbortController();
  #told: Map<string, { total: number; at: number }> | null = null;
  #isWanted = false;
  #isLooking = false;

  constructor(options: WatchOptions) {
    this.#options = options;
  }

  refresh(): void {
    this.#isWanted = true;
    if (!this.#isLooking) void this.#look();
  }

  stop(): void {
    this.#stopping.abort();
  }

  async #look(): Promise<void> {
    const { clock, api } = this.#options;
    const { signal } = this.#stopping;
    this.#isLooking = true;
    while (this.#isWanted && !signal.aborted) {
      this.#isWanted = false;
      // After a failure, the stream's return is what prompts the next look.
      const reply = await api('listNotifications', {}, { signal }).catch(() => null);
      if (reply && !signal.aborted) this.#take(reply.items);
      await pause(clock, LOOK_INTERVAL, signal);
    }
    this.#isLooking = false;
  }

  #take(items: Notification[]): void {
    const { clock, onUnread, onAlert } = this.#options;
    const now = clock.now();
    const before = this.#told;
    const unread = items.filter((it) => !it.is_read);
    const news = unread.filter(({ id, total }) => {
      const told = before?.get(id);
      return !told || (total > told.total && now - told.at >= REMINDER_INTERVAL);
    });
    this.#told = new Map(
      items.map((it) => [
        it.id,
        (!news.includes(it) && before?.get(it.id)) || { total: it.total, at: now },
      ]),
    );
    onUnread(unread.length);
    if (before) alertsFor(news).forEach((alert) => onAlert(alert));
  }
}

function alertsFor(news: Notification[]): Alert[] {
  const isUrgent = ({ kind }: Notification): boolean => kind === 'p0' || kind === 'escalated';
  const lead = news.find(isUrgent) ?? news[0];
  if (lead && news.length > MOST_TOLD_SINGLY) {
    const customers = [...new Set(news.map((it) => it.org_name))];
    const more = customers.length > 5 ? ` and ${customers.length - 5} more` : '';
    return [
      {
        title: count(news.length, 'new notification'),
        body: `For ${customers.slice(0, 5).join(', ')}${more}`,
        route: lead.route,
        is_urgent: isUrgent(lead),
        ids: [lead.id],
      },
    ];
  }
  return news.toReversed().map((it) => ({
    title: `${it.org_name} · ${it.headline}`,
    body: it.detail ?? '',
    route: it.route,
    is_urgent: isUrgent(it),
    ids: [it.id],
  }));
}
