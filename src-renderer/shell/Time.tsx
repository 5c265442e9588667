import { type ReactNode, useSyncExternalStore } from 'react';
import { SessionInfo } from '../../src-shared/session/schemas.ts';
import { DAY, HOUR, MINUTE, SECOND } from '../../src-shared/time/clock.ts';
import { TimeZone } from '../../src-shared/time/zones.ts';
import { queryClient } from '../data/query-client.ts';

const formatIn = (zone: string | undefined): Intl.DateTimeFormat =>
  new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'long', timeZone: zone });

let exact = formatIn(undefined);
let zoneInForce = exact.resolvedOptions().timeZone;

/** The zone in force: the one in the user's profile, or else the computer's. */
export const timeZone = (): string => zoneInForce;

/** Reads the cache itself, so that the zone is set before any screen shows a time. */
export function followTimeZone(): void {
  queryClient.getQueryCache().subscribe((event) => {
    if (event.type !== 'updated' || event.query.meta?.call !== 'getSession') return;
    const zone = SessionInfo.safeParse(event.query.state.data).data?.user.time_zone;
    // The server may know a zone that this browser does not.
    exact = formatIn(TimeZone.safeParse(zone).data);
    zoneInForce = exact.resolvedOptions().timeZone;
  });
}
const UNITS = [
  [365 * DAY, 'y'],
  [30 * DAY, 'mo'],
  [DAY, 'd'],
  [HOUR, 'h'],
  [MINUTE, 'm'],
] as const;

export const exactTime = (at: string | number): string => exact.format(new Date(at));

function relativeTime(elapsed: number): string {
  // What was just set for a week ahead must not read as six days.
  const span = elapsed > 0 ? elapsed : Math.round(-elapsed / MINUTE) * MINUTE;
  const unit = UNITS.find(([length]) => span >= length);
  if (!unit) return 'just now';
  const amount = `${Math.floor(span / unit[0])}${unit[1]}`;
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
  // A new zone shows without the row having to be drawn again.
  useClock(timeZone);
  return (
    <time dateTime={date.toISOString()} title={exactTime(at)}>
      {shown}
    </time>
  );
}
