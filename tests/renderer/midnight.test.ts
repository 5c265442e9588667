import { expect, test } from 'vitest';
import { midnightIn } from '../../src-renderer/time/midnight.ts';

test.for([
  ['UTC', '2026-06-10T00:00Z', 0, '2026-06-10T00:00Z'],
  ['Asia/Kathmandu', '2026-06-10T20:00Z', 0, '2026-06-10T18:15Z'],
  ['Pacific/Kiritimati', '2026-06-10T09:59Z', 0, '2026-06-09T10:00Z'],
  ['America/Los_Angeles', '2026-06-10T03:00Z', 30, '2026-05-10T07:00Z'],
  // The clocks went forward in between.
  ['Europe/Paris', '2026-04-01T12:00Z', 7, '2026-03-24T23:00Z'],
  // This day began at 01:00.
  ['America/Havana', '2024-03-10T18:00Z', 0, '2024-03-10T05:00Z'],
])('in %s at %s, the day %i days before began at %s', ([zone, now, days, began]) => {
  expect(midnightIn(zone, Date.parse(now), days)).toBe(Date.parse(began));
});
