import { allows } from '../../../src-shared/access/rights.ts';
import { ASSET_KINDS } from '../../../src-shared/assets/kinds.ts';
import { type MenuKey, read } from '../../../src-shared/contract/permissions.ts';
import { MAGNITUDE_NAMES } from '../../../src-shared/events/magnitude.ts';
import { MODULE_NAMES } from '../../../src-shared/events/modules.ts';
import {
  CLOSE_REASONS,
  PRIORITIES,
  priorityLabel,
  STATUSES,
} from '../../../src-shared/incidents/lifecycle.ts';
import { mayGoTo } from '../../../src-shared/intel/tlp.ts';
import type { Figures, Tally } from '../../../src-shared/reports/executive/figures.ts';
import { TAKEDOWN_STATUSES } from '../../../src-shared/takedowns/lifecycle.ts';
import { visibleEvents } from '../../events/filter.ts';
import type { Viewer } from '../../http/handler.ts';
import { incidentMayBeMarked, readMarkings } from '../../intel/sharing/marked.ts';
import { countOf } from '../../storage/queries.ts';
import type { Schema } from '../../storage/schema.ts';
import { visibleTakedowns } from '../../takedowns/records.ts';
import { assetsOf, countBy, countOver, incidentsOf, type Rows, within } from './counting.ts';
import type { Period } from './periods.ts';

const MOST_BARS = 9;
const PRIORITY_NAMES = Object.fromEntries(PRIORITIES.map((it) => [it, priorityLabel(it)]));

type Names = Partial<Record<string, string | { name: string }>>;

/** A series for each period. `isRanked` keeps all the names, in their order; else the largest lead. */
async function tally<Table extends keyof Schema>(
  periods: Period[],
  rowsIn: (period: Period) => Rows<Table>,
  column: string,
  names: Names,
  isRanked = false,
): Promise<Tally> {
  const counts: Map<string, number>[] = [];
  for (const period of periods) counts.push(await countBy(rowsIn(period), column));
  const keys = isRanked ? Object.keys(names) : [...new Set(counts.flatMap((it) => [...it.keys()]))];
  const named = keys.length > MOST_BARS ? keys.slice(0, MOST_BARS - 1) : keys;
  const rest = keys.slice(named.length);
  const groups = [...named.map((key) => [key]), ...(rest.length > 0 ? [rest] : [])];
  return {
    labels: groups.map(([key = ''], at) => {
      const name = at < named.length ? (names[key] ?? key) : 'Others';
      return typeof name === 'string' ? name : name.name;
    }),
    series: periods.map(({ name }, at) => ({
      name,
      values: groups.map((group) =>
        group.reduce((sum, key) => sum + (counts[at]?.get(key) ?? 0), 0),
      ),
    })),
  };
}

/** A chart bears no marking, so an incident of TLP:AMBER or stricter does not count for its host. */
async function busiestHosts(
  { sql, orgId }: Viewer,
  incidents: Rows<'incidents'>,
): Promise<[host: string, total: number][]> {
  const marked = await incidents.where(incidentMayBeMarked(orgId)).select(['id', 'host']).execute();
  const ids = marked.map(({ id }) => id);
  const markings = await readMarkings(sql, 'incidents', ids);
  const withheld = Map.groupBy(
    marked.filter(({ id }) => !mayGoTo('green', markings.get(id) ?? null)),
    ({ host }) => host,
  );
  return [...(await countBy(incidents, 'host', MOST_BARS + withheld.size))]
    .map(([host, total]): [string, number] => [host, total - (withheld.get(host)?.length ?? 0)])
    .filter(([, total]) => total > 0)
    .sort(([, one], [, other]) => other - one)
    .slice(0, MOST_BARS);
}

/** `both` is the period, and the one before it if they are compared. */
export async function readTallies(
  viewer: Viewer,
  both: [Period, ...Period[]],
  steps: Period[],
): Promise<Figures['tallies']> {
  const [period] = both;
  const may = (key: MenuKey): boolean => allows(viewer.rights, read(key));
  const labels = steps.map(({ name }) => name);
  const tallies: Figures['tallies'] = {};

  if (may('incidents')) {
    const all = incidentsOf(viewer);
    const opened = (it: Period): Rows<'incidents'> => all.where(within('created_at', it));
    const closed = (it: Period): Rows<'incidents'> => all.where(within('closed_at', it));
    const series = [
      { name: 'Opened', values: await countOver(all, 'created_at', steps) },
      { name: 'Closed', values: await countOver(all, 'closed_at', steps) },
    ];
    tallies['incidents-over-time'] = { labels, series };
    tallies['incidents-by-priority'] = await tally(both, opened, 'priority', PRIORITY_NAMES, true);
    tallies['incidents-by-module'] = await tally(both, opened, 'module', MODULE_NAMES);
    tallies['incidents-by-status'] = await tally([period], opened, 'status', STATUSES);
    tallies['closings-by-reason'] = await tally(both, closed, 'close_reason', CLOSE_REASONS, true);
    const hosts = await busiestHosts(viewer, opened(period).where('host', 'is not', null));
    tallies['incidents-by-host'] = {
      labels: hosts.map(([host]) => host),
      series: [{ name: period.name, values: hosts.map(([, total]) => total) }],
    };
  }

  if (may('events')) {
    const all = visibleEvents(viewer);
    const found = (it: Period): Rows<'events'> => all.where(within('analysed_at', it));
    const series = [{ name: 'Events', values: await countOver(all, 'analysed_at', steps) }];
    tallies['events-over-time'] = { labels, series };
    tallies['events-by-module'] = await tally(both, found, 'module', MODULE_NAMES);
    tallies['events-by-magnitude'] = await tally(both, found, 'magnitude', MAGNITUDE_NAMES, true);
  }

  if (may('takedowns')) {
    const requested = visibleTakedowns(viewer).where(within('created_at', period));
    tallies['takedowns-by-status'] = await tally(
      [period],
      () => requested,
      'status',
      TAKEDOWN_STATUSES,
    );
  }

  if (may('assets')) {
    const all = assetsOf(viewer);
    let held = await countOf(all.where('created_at', '<', period.from));
    const values = (await countOver(all, 'created_at', steps)).map((added) => (held += added));
    tallies['assets-over-time'] = { labels, series: [{ name: 'Assets', values }] };
    const atEnd = all.where('created_at', '<', period.until);
    tallies['assets-by-kind'] = await tally([period], () => atEnd, 'kind', ASSET_KINDS);
  }
  return tallies;
}
