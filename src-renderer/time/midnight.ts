import { DAY, HOUR, MINUTE } from '../../src-shared/time/clock.ts';
import { dateIn } from '../../src-shared/time/zones.ts';

const FURTHEST_OFFSET = 15 * HOUR;

/** When a day began in a zone, some days before the one that `now` is in. */
export function midnightIn(zone: string, now: number, daysBefore: number): number {
  const inUtc = Date.parse(dateIn(zone, now)) - daysBefore * DAY;
  const date = dateIn('UTC', inUtc);
  // Searched for and not computed, because a change of the clocks can skip or repeat midnight.
  let [before, after] = [inUtc - FURTHEST_OFFSET, inUtc + FURTHEST_OFFSET];
  while (after - before > MINUTE) {
    const middle = before + Math.floor((after - before) / MINUTE / 2) * MINUTE;
    if (dateIn(zone, middle) < date) before = middle;
    else after = middle;
  }
  return after;
}
