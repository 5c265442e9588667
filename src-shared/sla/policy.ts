import { z } from 'zod';
import { Id } from '../contract/call.ts';

const MOST_DAYS = 90;

const Minutes = z
  .int('Enter whole minutes')
  .min(1, 'At least one minute')
  .max(MOST_DAYS * 24 * 60, `At most ${MOST_DAYS} days`)
  .nullable();

export const Targets = z
  .strictObject({
    acknowledge: Minutes.describe('Minutes; null is no target'),
    resolve: Minutes,
    business_hours: z.boolean().describe('Whether only business hours count'),
  })
  .refine(({ acknowledge, resolve }) => !acknowledge || !resolve || acknowledge <= resolve, {
    path: ['resolve'],
    message: 'Resolving cannot be due before acknowledging',
  });
export type Targets = z.output<typeof Targets>;

const TimeOfDay = z.string().regex(/^(([01]\d|2[0-3]):[0-5]\d|24:00)$/, 'Enter a time as HH:MM');

const minutesOfDay = (time: string): number =>
  Number(time.slice(0, 2)) * 60 + Number(time.slice(3));

/** When work starts and ends, in minutes from the midnight before it starts. */
export function shiftOf(hours: { from: string; to: string }): [start: number, end: number] {
  const [start, end] = [minutesOfDay(hours.from), minutesOfDay(hours.to)];
  return [start, end < start ? end + 24 * 60 : end];
}

function isTooShort(hours: { from: string; to: string }): boolean {
  const [start, end] = shiftOf(hours);
  return end - start < 60;
}

export const BusinessHours = z
  .strictObject({
    days: z.array(z.int().min(1).max(7)).min(1, 'Choose a day').max(7).describe('1 is Monday'),
    from: TimeOfDay,
    to: TimeOfDay.describe('If it is before `from`, it is on the next day'),
    holidays: z.array(z.iso.date('Enter each date as YYYY-MM-DD')).max(400),
  })
  .refine((hours) => !isTooShort(hours), {
    path: ['to'],
    message: 'The day must end at least an hour after it starts',
  });
export type BusinessHours = z.output<typeof BusinessHours>;

export const SlaPolicy = z.strictObject({
  targets: z.strictObject({ P0: Targets, P1: Targets, P2: Targets }),
  hours: BusinessHours.describe('In the time zone of each organisation that follows the policy'),
  p0_unacknowledged: Minutes.describe('Minutes, day or night, until such a P0 is escalated'),
  escalate_to: z.array(Id).max(20).describe('User ids'),
});
export type SlaPolicy = z.output<typeof SlaPolicy>;

export const SlaClock = z.enum(['acknowledge', 'resolve']);
export type SlaClock = z.output<typeof SlaClock>;
