import { type ReactNode, useSyncExternalStore } from 'react';
import { DAY, HOUR, MINUTE, SECOND } from '../../src-shared/time/clock.ts';

export const TIME_ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;

const EXACT = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'long' });
const UNITS = [
  [365 * DAY, 'y'],
  [30 * DAY, 'mo'],
  [DAY, 'd'],
  [HOUR, 'h'],
  [MINUTE, 'm'],
] as const;

export const exactTime = (at: string | number): string => EXACT.format(new Date(at));

function relativeTime(elapsed: number): string {
  const unit = UNITS.find(([length]) => Math.abs(elapsed) >= length);
  if (!unit) return 'just now';
  const amount = `${Math.floor(Math.abs(elapsed) / unit[0])}${unit[1]}`;
  return elapsed > 0 ? `${amount} ago` : `in ${amount}`;
}

const watchers = new Set<() => void>();
setInterval(() => watchers.forEach((watcher) => watcher()), SECOND);

function watchClock(watcher: () => void): () => void {
  watchers.add(watcher);
  return () => watchers.delete(watcher);
}

/** A value computed from the time. The component renders again only when the value changes. */
export const useClock = <Value extends string | number>(read: (now: number) => Value): Value =>
  useSyncExternalStore(watchClock, () => read(Date.now()));

/** Relative, and exact on hover, in the user's zone. */
export function Time({ at }: { at: string | number }): ReactNode {
  const date = new Date(at);
  const shown = useClock((now) => relativeTime(now - date.getTime()));
  return (
    <time dateTime={date.toISOString()} title={exactTime(at)}>
      {shown}
    </time>
  );
}
