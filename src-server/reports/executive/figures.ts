/** Counts all that a report can show. No comment and no evidence is read. */
import { allows } from '../../../src-shared/access/rights.ts';
import { type MenuKey, read } from '../../../src-shared/contract/permissions.ts';
import { inPlaceOfZero } from '../../../src-shared/coverage/coverage.ts';
import { Magnitude, MAGNITUDE_NAMES } from '../../../src-shared/events/magnitude.ts';
import { incidentDisplayId } from '../../../src-shared/incidents/incident.ts';
import { priorityLabel, statusLabel } from '../../../src-shared/incidents/lifecycle.ts';
import { type Tlp, tlpLabel } from '../../../src-shared/intel/tlp.ts';
import { PRODUCT_NAMES } from '../../../src-shared/provider/contracts.ts';
import type { Figures, Items } from '../../../src-shared/reports/executive/figures.ts';
import type { Range } from '../../../src-shared/reports/executive/report.ts';
import { toInstant } from '../../../src-shared/time/clock.ts';
import { dateIn } from '../../../src-shared/time/zones.ts';
import { clip } from '../../alerts/message.ts';
import { readOrganisation } from '../../alerts/organisation.ts';
import { readCoverage } from '../../coverage/queries.ts';
import { visibleEvents } from '../../events/filter.ts';
import { getEvents } from '../../events/queries.ts';
import type { Viewer } from '../../http/handler.ts';
import { isWithheld, readMarkings, WITHHELD_TITLE } from '../../intel/sharing/marked.ts';
import { countAssets, countUsers } from '../../organisations/quotas.ts';
import { countOf, rankOf } from '../../storage/queries.ts';
import { newId } from '../../storage/rows.ts';
import { readUsage } from '../../vendors/quota.ts';
import { type Image, readLogo } from '../pictures.ts';
import { countBy, incidentsOf, openAtEndOf, within } from './counting.ts';
import { type Period, periodOf, rangeBefore, stepsOf } from './periods.ts';
import { readTallies } from './tallies.ts';
import { readTotals } from './totals.ts';

const MOST_FLAGGED = 100;
const WATCHED = [
  ['vendor', 'Vendors'],
  ['peer', 'Peers'],
] as const;
const MOST_OPEN = 20;
const LONGEST = 300;
const PAGES = ['incidents', 'events', 'takedowns', 'assets', 'members'] as const;

export interface Counted {
  figures: Figures;
  /** What a reader must be allowed. */
  needs: MenuKey[];
  logos: Image[];
}

export async function countFigures(viewer: Viewer, range: Range, now: number): Promise<Counted> {
  const { sql, orgId, rights } = viewer;
  const { time_zone: zone, mssp_org_id } = await sql
    .selectFrom('organisations as own')
    .leftJoin('organisations as parent', 'parent.id', 'own.parent_id')
    .select((it) => [
      'own.time_zone',
      it.fn.coalesce('own.mssp_org_id', 'parent.mssp_org_id').as('mssp_org_id'),
    ])
    .where('own.id', '=', orgId)
    .executeTakeFirstOrThrow();
  const [period, earlier] = [periodOf(range, zone), periodOf(rangeBefore(range), zone)];
  const isCompared = await hadFindings(viewer, period.from);
  const may = (key: MenuKey): boolean => allows(rights, read(key));

  const logos: Image[] = [];
  async function brandOf(id: string): Promise<Figures['customer']> {
    const { name } = await readOrganisation(sql, id);
    const found = await readLogo(sql, id);
    const logo = found && { id: newId(), width: found.width, height: found.height };
    if (found) logos.push({ ...found, ...logo });
    return { name, logo };
  }

  const coverage = (await readCoverage(viewer, now)).modules;
  const incidents = incidentsOf(viewer);
  const found = visibleEvents(viewer).where(within('analysed_at', period));
  const events = await countBy(found, 'module');
  const opened = await countBy(incidents.where(within('created_at', period)), 'module');
  const open = await countBy(incidents.where(openAtEndOf(period)), 'module');
  const figures: Figures = {
    as_of: toInstant(now),
    customer: await brandOf(orgId),
    provider: mssp_org_id ? await brandOf(mssp_org_id) : null,
    period: period.name,
    totals: await readTotals(viewer, period),
    before: isCompared ? { period: earlier.name, totals: await readTotals(viewer, earlier) } : null,
    tallies: await readTallies(
      viewer,
      isCompared ? [period, earlier] : [period],
      stepsOf(range, zone).filter(({ from }) => from <= now),
    ),
    in_place_of_zero: inPlaceOfZero(coverage),
    modules: coverage.map(({ module, state }) => ({
      module,
      state,
      ...(may('events') && { events: events.get(module) ?? 0 }),
      ...(may('incidents') && {
        opened: opened.get(module) ?? 0,
        open_at_end: open.get(module) ?? 0,
      }),
    })),
    flagged: may('events') ? await readFlagged(viewer, period, zone) : undefined,
    open: may('incidents') ? await readOpen(viewer, period, zone) : undefined,
    quotas: await readQuotas(viewer, dateIn(zone, now)),
  };

  const needs: MenuKey[] = PAGES.filter(may);
  for (const { module, state } of coverage) {
    const inModule = async (table: 'events' | 'takedowns'): Promise<unknown> =>
      sql
        .selectFrom(table)
        .select('id')
        .where((it) => it.and({ org_id: orgId, module }))
        .limit(1)
        .executeTakeFirst();
    if (state !== 'not-monitored' || (await inModule('events')) || (await inModule('takedowns')))
      needs.push(module);
  }
  return { figures, needs, logos };
}

/** A zero from before anything was watched is nothing to compare with. */
async function hadFindings(viewer: Viewer, before: number): Promise<boolean> {
  const earlier = visibleEvents(viewer).select('id').where('analysed_at', '<', before);
  return Boolean(await earlier.limit(1).executeTakeFirst());
}

function asMarked(
  marking: Tlp | undefined,
  title: string,
  place: string | null,
): { title: string; place: string } {
  const label = marking ? `[${tlpLabel(marking)}] ` : '';
  if (isWithheld(marking)) return { title: label + WITHHELD_TITLE, place: '' };
  return { title: clip(label + title, LONGEST), place: clip(place ?? '', LONGEST) };
}

async function readFlagged(viewer: Viewer, period: Period, zone: string): Promise<Items> {
  const all = visibleEvents(viewer).where(within('analysed_at', period)).where('flagged', '=', 1);
  const worst = await all
    .select(['id', 'analysed_at'])
    .orderBy(rankOf('magnitude', Magnitude.options))
    .orderBy('id')
    .limit(MOST_FLAGGED)
    .execute();
  const found = new Map(worst.map((it) => [it.id, it.analysed_at]));
  const events = found.size > 0 ? await getEvents(viewer, [...found.keys()]) : [];
  const markings = await readMarkings(viewer.sql, 'events', [...found.keys()]);
  return {
    total: await countOf(all),
    items: events.map((it) => ({
      id: it.id,
      rank: MAGNITUDE_NAMES[it.magnitude],
      ...asMarked(markings.get(it.id), it.title, it.url ?? it.host),
      module: it.module,
      reference: it.incident_display_id ?? '',
      status: statusLabel(it.status, it.close_reason),
      date: dateIn(zone, found.get(it.id) ?? 0),
    })),
  };
}

async function readOpen(viewer: Viewer, period: Period, zone: string): Promise<Items> {
  const all = incidentsOf(viewer).where(openAtEndOf(period));
  const worst = await all
    .selectAll()
    .orderBy('priority')
    .orderBy('number')
    .limit(MOST_OPEN)
    .execute();
  const ids = worst.map(({ id }) => id);
  const markings = await readMarkings(viewer.sql, 'incidents', ids);
  return {
    total: await countOf(all),
    items: worst.map((it) => ({
      id: it.id,
      rank: priorityLabel(it.priority),
      ...asMarked(markings.get(it.id), it.title, it.host),
      module: it.module,
      reference: incidentDisplayId(it.number),
      status: statusLabel(it.status, it.close_reason),
      date: dateIn(zone, it.created_at),
    })),
  };
}

/** As they stand today. They are a primary organisation's, so a subgroup has none. */
async function readQuotas(
  { sql, orgId, rights }: Viewer,
  today: string,
): Promise<Figures['quotas']> {
  const own = await sql
    .selectFrom('organisations')
    .select(['asset_quota', 'user_quota', countAssets.as('assets'), countUsers.as('users')])
    .where('id', '=', orgId)
    .where('parent_id', 'is', null)
    .executeTakeFirst();
  if (!own) return [];
  const credits = await sql
    .selectFrom('contracts')
    .select(['used', 'quota'])
    .where((it) => it.and({ org_id: orgId, product: 'takedowns' }))
    .where('start_date', '<=', today)
    .where('end_date', '>=', today)
    .execute();
  const sum = (key: 'used' | 'quota'): number =>
    credits.reduce((all, it) => all + (it[key] ?? 0), 0);
  const limit = credits.some(({ quota }) => quota === null) ? null : sum('quota');
  const watched = [];
  for (const [kind, name] of allows(rights, read('vendors')) ? WATCHED : []) {
    const { used, quota } = await readUsage({ sql, orgId }, kind);
    if (used > 0 || quota) watched.push({ name, used, limit: quota });
  }
  return [
    allows(rights, read('assets')) && {
      name: 'Billable assets',
      used: own.assets,
      limit: own.asset_quota,
    },
    allows(rights, read('members')) && { name: 'Users', used: own.users, limit: own.user_quota },
    ...watched,
    allows(rights, read('takedowns')) &&
      credits.length > 0 && { name: PRODUCT_NAMES.takedowns, used: sum('used'), limit },
  ].filter((it) => it !== false);
}
