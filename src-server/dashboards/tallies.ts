/** The few passes over incidents and events from which the Executive Dashboard is added up. */
import { type RawBuilder, sql as raw, type SqlBool } from 'kysely';
import { readableModules } from '../../src-shared/access/rights.ts';
import type { ModuleKey } from '../../src-shared/events/modules.ts';
import {
  type CloseReason,
  PRIORITIES,
  type Priority,
  statusesNamed,
} from '../../src-shared/incidents/lifecycle.ts';
import { inReadableModule } from '../access/modules.ts';
import { visibleIncidents } from '../incidents/filter.ts';
import { broadLookUp } from '../storage/scans.ts';
import type { Reader } from './figures.ts';
import { boundsOf, stepOf, type Timeline, within } from './timeline.ts';

export interface Arrivals {
  module: ModuleKey;
  step: number;
  total: number;
}

export interface Open {
  module: ModuleKey;
  priority: Priority;
  assignee_id: string | null;
  total: number;
}

/** Incidents that were acknowledged or closed in the range. */
export interface Work {
  assignee_id: string | null;
  /** Null for those that were not closed in it. */
  step: number | null;
  close_reason: CloseReason | null;
  total: number;
  acknowledged: number;
  timed: number;
  kept: number;
  time_to_acknowledge: number;
  time_to_close: number;
}

export const tallyOpen = (reader: Reader): Promise<Open[]> =>
  reader.sql
    .selectFrom('incident_counts')
    .select(['module', 'priority', 'total'])
    .select(raw<string | null>`nullif(assignee, '')`.as('assignee_id'))
    .where('org_id', '=', reader.orgId)
    .where(inReadableModule(reader))
    .where('status', 'not in', statusesNamed(['closed']))
    .where('total', '>', 0)
    .$castTo<Open>()
    .execute();

export function tallyWork(reader: Reader, timeline: Timeline): Promise<Work[]> {
  const [acknowledged, closed] = [
    within('acknowledged_at', timeline),
    within('closed_at', timeline),
  ];
  const sumIf = (test: RawBuilder<SqlBool>, amount: RawBuilder<unknown>): RawBuilder<number> =>
    raw`cast(sum(case when ${test} then ${amount} else 0 end) as double precision)`;
  const began = raw`coalesce(clock_from, created_at)`;
  return visibleIncidents(reader, broadLookUp(reader.sql))
    .where(raw<SqlBool>`merged_into is null and archived = 0`)
    .where(raw<SqlBool>`(${closed} or ${acknowledged})`)
    .select([
      'assignee_id',
      'close_reason',
      raw<number | null>`case when ${closed} then ${stepOf('closed_at', timeline)} end`.as('step'),
      raw<number>`count(*)`.as('total'),
      sumIf(acknowledged, raw`1`).as('acknowledged'),
      sumIf(closed, raw`timed`).as('timed'),
      sumIf(closed, raw`timed - breached`).as('kept'),
      sumIf(acknowledged, raw`acknowledged_at - ${began}`).as('time_to_acknowledge'),
      sumIf(closed, raw`closed_at - ${began}`).as('time_to_close'),
    ])
    .groupBy(['step', 'assignee_id', 'close_reason'])
    .execute();
}

const tableOf = (rows: (string | number)[][]): RawBuilder<unknown> =>
  raw`(values ${raw.join(rows.map((row) => raw`(${raw.join(row.map((it) => raw.lit(it)))})`))})`;

const stepsOf = ({ steps }: Timeline): RawBuilder<unknown> =>
  raw`steps (step, since, till) as ${tableOf(steps.map((step, at) => [at, ...boundsOf(step)]))}`;

/** Each count is one stretch of `incidents_by_arrival`, so no row is read and nothing is sorted. */
export async function tallyOpened(
  { sql, orgId, rights }: Reader,
  timeline: Timeline,
): Promise<(Arrivals & { priority: Priority })[]> {
  const kinds = readableModules(rights).flatMap((module) => PRIORITIES.map((it) => [module, it]));
  if (kinds.length === 0) return [];
  const { rows } = await raw<Arrivals & { priority: Priority }>`
    with ${stepsOf(timeline)}, kinds (module, priority) as ${tableOf(kinds)}
    select module, priority, step, (select count(*) from incidents where org_id = ${orgId}
      and module = kinds.module and priority = kinds.priority and created_at between since and till
      and archived < 1 and merged_into is null) as total
    from kinds, steps`.execute(sql);
  return rows;
}

/** The same, from the table that counts events as they arrive. */
export async function tallyEvents(
  { sql, orgId, rights }: Reader,
  timeline: Timeline,
): Promise<Arrivals[]> {
  const kinds = readableModules(rights).map((module) => [module]);
  if (kinds.length === 0) return [];
  const { rows } = await raw<Arrivals>`
    with ${stepsOf(timeline)}, kinds (module) as ${tableOf(kinds)}
    select module, step, (select coalesce(sum(total), 0) from event_arrivals as it
      where org_id = ${orgId} and module = kinds.module
      and it.since between steps.since and till) as total
    from kinds, steps`.execute(sql);
  return rows;
}
