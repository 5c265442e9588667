import { DateTime } from 'luxon';
import { type BusinessHours, shiftOf } from '../../src-shared/sla/policy.ts';
import { DAY, MINUTE } from '../../src-shared/time/clock.ts';

/** Says which time counts. */
export interface Calendar {
  /** The first moment at which this much has counted since `from`. */
  add(from: number, duration: number): number;
  between(from: number, to: number): number;
}

export const ALL_HOURS: Calendar = {
  add: (from, duration) => from + duration,
  between: (from, to) => Math.max(0, to - from),
};

type Span = [start: number, end: number];

/** Working out a day in a zone is slow, and intake asks about the same few again and again. */
const known = new Map<string, Calendar>();
const MOST_KNOWN = 200;

export function businessCalendar(hours: BusinessHours, zone: string): Calendar {
  const key = JSON.stringify([hours, zone]);
  const calendar = known.get(key) ?? newCalendar(hours, zone);
  if (known.size >= MOST_KNOWN) known.clear();
  known.set(key, calendar);
  return calendar;
}

function newCalendar({ days, holidays, ...hours }: BusinessHours, zone: string): Calendar {
  const [from, to] = shiftOf(hours);
  const spans = new Map<number, Span | null>();

  /** Days are counted from 1970, on the zone's own calendar. */
  function spanOf(day: number): Span | null {
    const date = DateTime.fromMillis(day * DAY, { zone: 'utc' });
    if (!days.includes(date.weekday) || holidays.includes(date.toISODate() ?? '')) return null;
    const at = (minutes: number): number => instantOf(day * DAY + minutes * MINUTE, zone);
    return [at(from), at(to)];
  }

  function* spansAfter(time: number): Generator<Span, never> {
    // West of Greenwich, a night shift can last into the second day after its own.
    for (let day = Math.floor(time / DAY) - 2; ; day += 1) {
      if (!spans.has(day)) spans.set(day, spanOf(day));
      const span = spans.get(day);
      if (span && span[1] > Math.max(span[0], time)) yield [Math.max(span[0], time), span[1]];
    }
  }

  return {
    add(time, duration) {
      const ahead = spansAfter(time);
      for (let left = duration; ;) {
        const [start, end] = ahead.next().value;
        if (end - start >= left) return start + left;
        left -= end - start;
      }
    },
    between(time, until) {
      let total = 0;
      for (const [start, end] of spansAfter(time)) {
        if (start >= until) break;
        total += Math.min(end, until) - start;
      }
      return total;
    },
  };
}

/** When the zone's clocks first show a time, or jump past it. */
function instantOf(wallTime: number, zone: string): number {
  const local = DateTime.fromMillis(wallTime, { zone: 'utc' }).setZone(zone, {
    keepLocalTime: true,
  });
  const shownAt = (time: number): number => time + local.zone.offset(time) * MINUTE;
  let time = Math.min(...local.getPossibleOffsets().map((it) => it.toMillis()));
  while (shownAt(time - MINUTE) >= wallTime) time -= MINUTE;
  return time;
}
