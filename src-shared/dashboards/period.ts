import { z } from 'zod';
import { count } from '../text/count.ts';
import { TimeZone } from '../time/zones.ts';

const RANGE_UNITS = { d: 'day', mo: 'month', y: 'year' } as const;
export const LAST = /^([1-9]\d{0,2})(d|mo|y)$/;

const Day = z.iso.date();

function isSpan(range: string): boolean {
  const days = range.split('..');
  const [from = '', to = ''] = days;
  return days.length === 2 && days.every((it) => Day.safeParse(it).success) && from <= to;
}

export const Range = z
  .string()
  .refine(
    (range) => range === 'all' || LAST.test(range) || isSpan(range),
    'Give all, a length such as 30d, 6mo or 2y, or two days in order, as 2026-01-01..2026-03-31',
  )
  .describe('`all`, `30d`, `6mo`, `2y` or `2026-01-01..2026-03-31`, in whole days');

export const USUAL_RANGES = ['7d', '30d', '90d', '6mo', '12mo', '3y'];

export const RangeZone = TimeZone.optional().describe("Whose days a range's are; by default UTC's");

export function rangeName(range: string): string {
  const [, amount, unit] = LAST.exec(range) ?? [];
  const noun = Object.entries(RANGE_UNITS).find(([key]) => key === unit)?.[1];
  if (noun) return amount === '1' ? `Last ${noun}` : `Last ${count(Number(amount), noun)}`;
  return range === 'all' ? 'All time' : range.replace('..', ' to ');
}

export const Trend = z.enum(['weekly', 'monthly', 'quarterly', 'yearly']);
export type Trend = z.output<typeof Trend>;

export const TREND_NAMES: Record<Trend, string> = {
  weekly: 'Weekly',
  monthly: 'Monthly',
  quarterly: 'Quarterly',
  yearly: 'Yearly',
};

export const DEFAULT_PERIOD = { range: '30d', trend: 'weekly' } as const;

export const Period = z.object({
  range: Range.default(DEFAULT_PERIOD.range),
  trend: Trend.default(DEFAULT_PERIOD.trend),
  time_zone: TimeZone.optional().describe("Whose days they are; by default the organisation's"),
});
export type Period = z.output<typeof Period>;
