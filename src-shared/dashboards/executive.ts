import { z } from 'zod';
import { CoverageState } from '../coverage/coverage.ts';
import { ModuleKey } from '../events/modules.ts';
import { Figure, Series } from './figure.ts';

export const AreaKey = z.enum(['digital_risk', 'attack_surface', 'infrastructure']);
export type AreaKey = z.output<typeof AreaKey>;

const SOFTWARE: ModuleKey[] = ['web-apps', 'api', 'mobile', 'cve'];
const INFRASTRUCTURE: ModuleKey[] = ['ports', 'ssl', 'dns', 'cloud'];

export const AREA_MODULES: Record<AreaKey, ModuleKey[]> = {
  digital_risk: ModuleKey.options.filter((it) => ![...SOFTWARE, ...INFRASTRUCTURE].includes(it)),
  attack_surface: SOFTWARE,
  infrastructure: INFRASTRUCTURE,
};

const Counts = z.object({
  events: Figure.nullable().describe('Null for someone who may not see events'),
  opened: Figure,
  open: Figure.describe('Now, whenever they were opened'),
  urgent: Figure.describe('The P0s among those'),
});
export type Counts = z.output<typeof Counts>;

export const Area = Counts.extend({
  modules: z.array(Counts.extend({ module: ModuleKey, state: CoverageState })),
  trend: Series,
  top_issues: z.array(Figure).describe('Among those opened in the range that are still open'),
});
export type Area = z.output<typeof Area>;

export const Performance = z.object({
  name: z.string(),
  open: Figure,
  acknowledged: Figure,
  closed: Figure,
  timed: Figure.describe('Those closed that had a deadline'),
  kept: Figure.nullable().describe('Those of them that missed none. Null with no SLA policy'),
  minutes_to_acknowledge: z.number().nullable().describe('The mean of those acknowledged'),
  minutes_to_close: z.number().nullable().describe('The mean of those closed'),
});
export type Performance = z.output<typeof Performance>;

export const Executive = z.object({
  incidents: Counts.extend({
    closed: Figure,
    by_priority: z.array(Figure).describe('Of those opened'),
    by_reason: z.array(Figure).describe('Of those closed'),
    trend: z.array(Series),
    top_hosts: z.array(Figure).describe('Among those opened in the range that are still open'),
    tags: z.array(Figure).describe('The same, for the tags that are marked for dashboards'),
  }),
  areas: z.record(AreaKey, Area),
  team: Performance,
  analysts: z.array(Performance),
});
export type Executive = z.output<typeof Executive>;
