/** A date range, cut into the weeks, months, quarters or years of a trend. */
import { type RawBuilder, sql as raw, type SqlBool } from 'kysely';
import { DateTime } from 'luxon';
import { LAST, type Trend } from '../../src-shared/dashboards/period.ts';
import { visibleEvents } from '../events/filter.ts';
import { visibleIncidents } from '../incidents/filter.ts';
import type { Reader } from './figures.ts';

const MOST_STEPS = 110;

const STEPS = {
  weekly: { unit: 'week', format: 'd LLL yy' },
  monthly: { unit: 'month', format: 'LLL yyyy' },
  quarterly: { unit: 'quarter', format: "'Q'q yyyy" },
  yearly: { unit: 'year', format: 'yyyy' },
} as const;
const UNITS: Record<string, string> = { d: 'days', mo: 'months', y: 'years' };

export interface Asked {
  range: string;
  trend: Trend;
  zone: string;
}

/** Whole days. A missing end is an open one. */
export interface Span {
  first: DateTime | null;
  last: DateTime | null;
}

export interface Timeline extends Span {
  steps: (Span & { label: string })[];
}

const dayOf = (time: DateTime): string => time.toFormat('yyyy-LL-dd');

/** As a query says it. */
export function clauseOf(field: string, { first, last }: Span): string {
  if (first && last) return `${field}:${dayOf(first)}..${dayOf(last)}`;
  if (first) return `${field}:>=${dayOf(first)}`;
  if (last) return `${field}:<=${dayOf(last)}`;
  return field === 'created' ? '' : `${field}:*`;
}

export const boundsOf = ({ first, last }: Span): [number, number] => [
  first?.startOf('day').toMillis() ?? Number.MIN_SAFE_INTEGER,
  last?.endOf('day').toMillis() ?? Number.MAX_SAFE_INTEGER,
];

export function within(column: string, span: Span): RawBuilder<SqlBool> {
  const [from, to] = boundsOf(span);
  return raw`${raw.ref(column)} between ${raw.lit(from)} and ${raw.lit(to)}`;
}

/** The number of the step that a time of the range falls in, found by halving. */
export function stepOf(column: string, { steps }: Timeline): RawBuilder<number> {
  function among(from: number, to: number): RawBuilder<number> {
    const middle = Math.ceil((from + to) / 2);
    const step = steps[middle];
    if (from === to || !step) return raw.lit(from);
    return raw`case when ${raw.ref(column)} < ${raw.lit(boundsOf(step)[0])}
      then ${among(from, middle - 1)} else ${among(middle, to)} end`;
  }
  return among(0, steps.length - 1);
}

function spanOf(range: string, today: DateTime): Span {
  if (range === 'all') return { first: null, last: null };
  const [, amount, unit = ''] = LAST.exec(range) ?? [];
  if (amount) {
    const before = today.minus({ [UNITS[unit] ?? 'days']: Number(amount) });
    return { first: before.plus({ days: 1 }), last: today };
  }
  const [first = null, last = null] = range
    .split('..')
    .map((day) => DateTime.fromISO(day, { zone: today.zone, locale: 'en' }));
  return { first, last };
}

/** For a list that a dashboard's figure leads to. */
export const inRange = (
  column: string,
  range: string,
  now: number,
  zone = 'UTC',
): RawBuilder<SqlBool> =>
  range === 'all' ? raw`1 = 1` : within(column, spanOf(range, DateTime.fromMillis(now, { zone })));

async function earliestTime(reader: Reader): Promise<number> {
  const firsts = await Promise.all([
    visibleIncidents(reader).select('created_at as at').orderBy('number').limit(1).execute(),
    visibleEvents(reader).select('analysed_at as at').orderBy('analysed_at').limit(1).execute(),
  ]);
  return Math.min(reader.now, ...firsts.flat().map(({ at }) => at));
}

/** The steps cover the range exactly, so the first and the last may be short. */
export async function readTimeline(reader: Reader, asked: Asked): Promise<Timeline> {
  const at = (time: number): DateTime =>
    DateTime.fromMillis(time, { zone: asked.zone, locale: 'en' });
  const span = spanOf(asked.range, at(reader.now));
  const { unit, format } = STEPS[asked.trend];
  const beginning = (span.first ?? at(await earliestTime(reader))).startOf('day');
  const steps: Timeline['steps'] = [];
  let [last, start] = [span.last, (span.last ?? at(reader.now)).startOf(unit)];
  while (start > beginning && steps.length < MOST_STEPS - 1) {
    steps.unshift({ first: start, last, label: start.toFormat(format) });
    last = start.minus({ days: 1 });
    start = last.startOf(unit);
  }
  const label = start > beginning ? 'Earlier' : beginning.toFormat(format);
  return { ...span, steps: [{ first: span.first, last, label }, ...steps] };
}
