import { DateTime, type DurationUnit } from 'luxon';
import { RELATIVE_TIME } from '../../src-shared/query/values.ts';

const UNITS: Record<string, DurationUnit> = {
  m: 'minutes',
  h: 'hours',
  d: 'days',
  w: 'weeks',
  mo: 'months',
  y: 'years',
};
const DAYS_AHEAD: Record<string, number> = { yesterday: -1, today: 0, tomorrow: 1 };

export interface Calendar {
  now: number;
  zone: string;
}

/** The first and last millisecond of a time in a query. A day is all of that day in the zone. */
export function periodOf(time: string, { now, zone }: Calendar): [first: number, last: number] {
  const present = DateTime.fromMillis(now, { zone });
  const [, amount, unit = ''] = RELATIVE_TIME.exec(time) ?? [];
  if (amount || time === 'now') {
    const instant = present.plus({ [UNITS[unit] ?? 'days']: Number(amount ?? 0) }).toMillis();
    return [instant, instant];
  }
  const days = DAYS_AHEAD[time];
  const start = days === undefined ? DateTime.fromISO(time, { zone }) : present.plus({ days });
  const length = /T.{8}\./.test(time)
    ? 'millisecond'
    : /T\d\d:\d\d:/.test(time)
      ? 'second'
      : time.includes('T')
        ? 'minute'
        : 'day';
  return [start.startOf(length).toMillis(), start.endOf(length).toMillis()];
}

/** Standing alone, `-7d` is the time from then to now, and `+2h` from now to then. */
export function spanOf(time: string, calendar: Calendar): [first: number, last: number] {
  const [first, last] = periodOf(time, calendar);
  const { now } = calendar;
  return RELATIVE_TIME.test(time) ? [Math.min(first, now), Math.max(last, now)] : [first, last];
}
