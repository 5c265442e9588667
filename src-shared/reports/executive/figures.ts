/** All that an executive report can show, so that no change of its slides needs another count. */
import { z } from 'zod';
import { Id, Instant } from '../../contract/call.ts';
import { CoverageState } from '../../coverage/coverage.ts';
import { ModuleKey } from '../../events/modules.ts';

export const Measure = z.enum([
  'incidents-over-time',
  'incidents-by-priority',
  'incidents-by-module',
  'incidents-by-status',
  'incidents-by-host',
  'closings-by-reason',
  'events-over-time',
  'events-by-module',
  'events-by-magnitude',
  'takedowns-by-status',
  'assets-over-time',
  'assets-by-kind',
]);
export type Measure = z.output<typeof Measure>;

export const MEASURE_NAMES: Record<Measure, string> = {
  'incidents-over-time': 'Incidents opened and closed',
  'incidents-by-priority': 'New incidents by priority',
  'incidents-by-module': 'New incidents by module',
  'incidents-by-status': 'Where the new incidents stand',
  'incidents-by-host': 'Hosts with the most new incidents',
  'closings-by-reason': 'Why incidents were closed',
  'events-over-time': 'Events over time',
  'events-by-module': 'Events by module',
  'events-by-magnitude': 'Events by magnitude',
  'takedowns-by-status': 'Where the requested takedowns stand',
  'assets-over-time': "Today's assets, by when they were added",
  'assets-by-kind': 'Assets by kind',
};

export const isOverTime = (measure: Measure): boolean => measure.endsWith('-over-time');

export const Tally = z.object({
  labels: z.array(z.string()),
  series: z.array(z.object({ name: z.string(), values: z.array(z.int()) })),
});
export type Tally = z.output<typeof Tally>;

/** One that its maker may not read is left out, as is a median or a share of nothing. */
export const Totals = z
  .object({
    events: z.int(),
    opened: z.int(),
    opened_p0: z.int(),
    closed: z.int(),
    open_at_end: z.int(),
    minutes_to_acknowledge: z.number().describe('The median'),
    minutes_to_close: z.number().describe('The median'),
    sla_kept: z.number().describe('Per cent of the closed incidents that had a deadline'),
    takedowns_requested: z.int(),
    takedowns_completed: z.int(),
    minutes_to_take_down: z.number().describe('The median'),
    assets: z.int(),
    assets_added: z.int(),
  })
  .partial();
export type Totals = z.output<typeof Totals>;

export const SlideImage = z.object({ id: Id, width: z.int().min(1), height: z.int().min(1) });
export type SlideImage = z.output<typeof SlideImage>;

const Brand = z.object({ name: z.string(), logo: SlideImage.nullable() });

const Items = z.object({
  total: z.int(),
  items: z.array(
    z.object({
      id: Id,
      rank: z.string().describe('Its magnitude or its priority'),
      title: z.string(),
      place: z.string(),
      module: ModuleKey,
      reference: z.string().describe("Its incident's number"),
      status: z.string(),
      date: z.iso.date(),
    }),
  ),
});
export type Items = z.output<typeof Items>;

export const Figures = z.object({
  as_of: Instant,
  customer: Brand,
  provider: Brand.nullable(),
  period: z.string(),
  totals: Totals,
  before: z
    .object({ period: z.string(), totals: Totals })
    .nullable()
    .describe('Null if nothing had been supplied before this period'),
  tallies: z.partialRecord(Measure, Tally),
  in_place_of_zero: z.string().nullable(),
  modules: z.array(
    z.object({
      module: ModuleKey,
      state: CoverageState,
      events: z.int().optional(),
      opened: z.int().optional(),
      open_at_end: z.int().optional(),
    }),
  ),
  flagged: Items.optional(),
  open: Items.optional(),
  quotas: z.array(z.object({ name: z.string(), used: z.int(), limit: z.int().nullable() })),
});
export type Figures = z.output<typeof Figures>;
