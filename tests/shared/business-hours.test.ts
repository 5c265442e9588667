import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { businessCalendar } from '../../src-server/sla/calendar.ts';
import { formatMinutes, formatTarget, parseTarget } from '../../src-shared/sla/durations.ts';
import { BusinessHours } from '../../src-shared/sla/policy.ts';
import { DAY, HOUR, MINUTE } from '../../src-shared/time/clock.ts';

const QUARTER = 15 * MINUTE;
/** Each zone with a day on which its clocks change: by half an hour, at midnight, or a whole day. */
const CHANGES = [
  ['Europe/London', '2026-03-29'],
  ['Europe/London', '2026-10-25'],
  ['America/New_York', '2026-11-01'],
  ['Australia/Lord_Howe', '2026-10-04'],
  ['America/Santiago', '2026-09-06'],
  ['Pacific/Apia', '2011-12-30'],
  ['Asia/Kathmandu', '2026-01-01'],
  ['Pacific/Honolulu', '2026-01-01'],
];

const cases = fc
  .record({
    place: fc.constantFrom(...CHANGES),
    days: fc.uniqueArray(fc.integer({ min: 1, max: 7 }), { minLength: 2 }),
    span: fc.constantFrom(
      ['09:00', '17:00'],
      ['00:00', '24:00'],
      ['04:15', '22:45'],
      ['00:00', '06:00'],
      ['22:00', '06:00'],
      ['23:00', '22:45'],
    ),
    holiday: fc.integer({ min: -2, max: 3 }),
    start: fc.integer({ min: -300, max: 100 }),
    length: fc.integer({ min: 1, max: 500 }),
  })
  .map(({ place: [zone, date], days, span: [from, to], holiday, start, length }) => {
    const holidays = [new Date(Date.parse(date) + holiday * DAY).toISOString().slice(0, 10)];
    return {
      zone,
      hours: { days, from, to, holidays },
      start: Date.parse(date) + start * QUARTER,
      length,
    };
  });

/** Looks at the zone's clock every quarter of an hour. */
function countByLooking({ zone, hours, start, length }) {
  const clock = new Intl.DateTimeFormat('sv', {
    timeZone: zone,
    dateStyle: 'short',
    timeStyle: 'short',
  });
  return Array.from({ length }, (_, step) =>
    clock.format(start + step * QUARTER).split(' '),
  ).filter(([date, time]) => {
    const isWorked = (day) =>
      hours.days.includes(day.getUTCDay() || 7) &&
      !hours.holidays.includes(day.toISOString().slice(0, 10));
    const hasStarted = isWorked(new Date(date)) && time >= hours.from;
    if (hours.from < hours.to) return hasStarted && time < hours.to;
    return hasStarted || (isWorked(new Date(Date.parse(date) - DAY)) && time < hours.to);
  }).length;
}

test('business time is what a clock in the zone shows, and adding it is the inverse', async () => {
  await fc.assert(
    fc.property(cases, (given) => {
      const { start, length } = given;
      const calendar = businessCalendar(given.hours, given.zone);
      expect(calendar.between(start, start + length * QUARTER)).toBe(
        countByLooking(given) * QUARTER,
      );
      const due = calendar.add(start, length * MINUTE);
      expect([calendar.between(start, due), calendar.between(due - 1, due)]).toEqual([
        length * MINUTE,
        1,
      ]);
    }),
    { seed: 4, numRuns: 200 },
  );
});

test('a day that starts at a skipped or a repeated time starts once', () => {
  const calendar = businessCalendar(
    { days: [7], from: '01:30', to: '05:00', holidays: [] },
    'Europe/London',
  );
  const hoursOn = (date) => calendar.between(Date.parse(date) - DAY, Date.parse(date) + DAY) / HOUR;
  expect(['2026-03-22', '2026-03-29', '2026-10-25'].map(hoursOn)).toEqual([3.5, 3, 4.5]);
});

test('hours may pass midnight, and last at least an hour', () => {
  const isAllowed = ([from, to]) =>
    BusinessHours.safeParse({ days: [1], from, to, holidays: [] }).success;
  const spans = [
    ['22:00', '06:00'],
    ['23:30', '00:30'],
    ['23:30', '00:15'],
    ['09:00', '09:00'],
  ];
  expect(spans.map(isAllowed)).toEqual([true, true, false, false]);
});

test('durations are written and read as people do', () => {
  expect([100, 1440, 1501, 0].map((it) => formatMinutes(it, 2))).toEqual([
    '1h 40m',
    '1d',
    '1d 1h',
    '0m',
  ]);
  expect(['1.5 hours', '2H15m', '45 min', '4', '2d', ''].map(parseTarget)).toEqual([
    90,
    135,
    45,
    null,
    null,
    null,
  ]);
  for (const minutes of [1, 60, 61, 4320]) expect(parseTarget(formatTarget(minutes))).toBe(minutes);
});
