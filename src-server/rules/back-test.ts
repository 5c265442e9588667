import { setImmediate } from 'node:timers/promises';
import { allows, requireRight } from '../../src-shared/access/rights.ts';
import { read } from '../../src-shared/contract/permissions.ts';
import { refusal } from '../../src-shared/contract/problem.ts';
import {
  type BackTest,
  type BackTestRequest,
  type BackTestRow,
  MOST_BACK_TEST_ROWS,
  MOST_BACK_TESTED,
  Outcome,
} from '../../src-shared/rules/back-test.ts';
import { DEFAULT_SETTINGS } from '../../src-shared/rules/rule.ts';
import { DAY, toInstant } from '../../src-shared/time/clock.ts';
import { type CustomerViewer, viewersBelow } from '../access/customers.ts';
import { countAlerts } from '../alerts/queue.ts';
import type { OrgContext } from '../http/handler.ts';
import { inGroupsOf, newId } from '../storage/rows.ts';
import { alertsIn } from './alerting.ts';
import { candidatesOf } from './candidates.ts';
import { withChanges } from './checks.ts';
import { asksAboutAssets, type Rulebook } from './engine.ts';
import { JUDGED_COLUMNS, readAssetValues, recordOf } from './past-events.ts';
import { readStanding, runsIn, type Standing } from './reach.ts';
import { readRulebook } from './rulebook.ts';
import { NOTHING, type PastEvent, simulate, type Simulated } from './simulation.ts';
import type { StoredRule } from './stored.ts';
import { findRule } from './visible.ts';

/** An organisation that the rule runs in, with the ids and times of its candidates. */
interface Site {
  viewer: CustomerViewer;
  standing: Standing;
  book: Rulebook;
  found: { id: string; seen_at: number }[];
}

/** As if it were saved and enabled. A new rule's id is the newest, so it is tried last. */
function draftOf(
  { orgId, now }: OrgContext,
  { rule }: BackTestRequest,
  saved?: StoredRule,
): StoredRule {
  const fresh = {
    ...DEFAULT_SETTINGS,
    title: '',
    description: '',
    menu_key: rule.menu_key,
    query: rule.query,
  };
  const definition = { ...withChanges(saved?.definition ?? fresh, rule), enabled: true };
  if (saved?.watches)
    throw refusal(
      'wrong_state',
      `This rule runs only in ${saved.watches}s, and cannot be back-tested.`,
    );
  if (saved) return { ...saved, definition };
  const unsaved = {
    version: 0,
    watches: null,
    isBuiltIn: false,
    isDeleted: false,
    ownerId: null,
    savedBy: null,
  };
  return { ...unsaved, id: newId(), orgId, keysByHost: true, savedAt: now, definition };
}

async function findSites(context: OrgContext, rules: StoredRule[], since: number): Promise<Site[]> {
  const { sql, now, access } = context;
  const isWide = rules.some(({ definition }) => definition.applies_to !== 'own');
  const viewers = isWide ? await viewersBelow(context, read('events')) : [{ ...context, access }];
  const sites: Site[] = [];
  for (const viewer of viewers.filter(({ rights }) => allows(rights, read('rules')))) {
    const standing = await readStanding(sql, viewer.orgId);
    const here = rules.filter((rule) => runsIn(rule, standing.line));
    if (here.length === 0) continue;
    const book = await readRulebook(sql, standing, now);
    const found = await candidatesOf(viewer, book, here, { since })
      .select(['id', 'seen_at'])
      .orderBy('seen_at', 'desc')
      .limit(MOST_BACK_TESTED + 1)
      .execute();
    sites.push({ viewer, standing, book, found });
  }
  return sites;
}

/** Keeps the newest candidates of all the sites, and gives the time of the oldest if any went. */
function bound(sites: Site[]): number | undefined {
  const all = sites.flatMap(({ found }) => found);
  if (all.length <= MOST_BACK_TESTED) return undefined;
  const newest = all.sort((one, other) => other.seen_at - one.seen_at).slice(0, MOST_BACK_TESTED);
  const kept = new Set(newest);
  for (const site of sites) site.found = site.found.filter((it) => kept.has(it));
  return newest.at(-1)?.seen_at;
}

async function readEvents(
  { viewer, book, found }: Site,
  tested: StoredRule[],
): Promise<PastEvent[]> {
  const needsAssets = asksAboutAssets({ ...book, rules: [...book.rules, ...tested] });
  const events: PastEvent[] = [];
  for (const ids of inGroupsOf(
    2000,
    found.map(({ id }) => id),
  )) {
    const rows = await viewer.sql
      .selectFrom('events')
      .select([...JUDGED_COLUMNS, 'id', 'seen_at', 'analysed_at', 'incident_id', 'close_reason'])
      .where('id', 'in', ids)
      .execute();
    const assets = await readAssetValues(viewer.sql, needsAssets ? ids : []);
    for (const row of rows) {
      const record = recordOf(row, assets.get(row.id));
      const { id, seen_at, analysed_at, incident_id, close_reason } = row;
      events.push({ id, seen_at, analysed_at, incident_id, close_reason, record });
    }
  }
  return events.sort((one, other) => one.seen_at - other.seen_at || (one.id < other.id ? -1 : 1));
}

function compare(
  { access }: CustomerViewer,
  draft: Simulated['incidents'],
  current: Simulated['incidents'],
): BackTestRow[] {
  const place = { org_id: access.org_id, org_name: access.organization.name };
  const before = new Map(current.map((it) => [it.key, it]));
  const rows = draft.map((it): BackTestRow => {
    const old = before.get(it.key);
    before.delete(it.key);
    const isSame = old?.events === it.events && old.priority === it.priority;
    return { ...it, ...place, change: isSame ? 'same' : old ? 'changed' : 'added' };
  });
  return [
    ...rows,
    ...[...before.values()].map((it) => ({ ...it, ...place, change: 'removed' as const })),
  ];
}

export async function backTest(context: OrgContext, request: BackTestRequest): Promise<BackTest> {
  const { now } = context;
  requireRight(context, read('events'));
  requireRight(context, read(request.rule.menu_key));
  const saved = request.search_rule_id
    ? await findRule(context, request.search_rule_id)
    : undefined;
  const draft = draftOf(context, request, saved);
  const since = now - request.days * DAY;
  const tested = saved ? [draft, saved] : [draft];
  const sites = await findSites(context, tested, since);
  const cutAt = bound(sites);

  const totals = { draft: { ...NOTHING }, current: { ...NOTHING } };
  let rows: BackTestRow[] = [];
  for (const site of sites) {
    const events = await readEvents(site, tested);
    const run = async (rule: StoredRule, total: Outcome): Promise<Simulated['incidents']> => {
      // Other requests get a turn between the two.
      await setImmediate();
      const { counts, incidents, triggers } = simulate(site.book, rule, events, now);
      const settings = alertsIn(rule, site.standing, now);
      const outcome = {
        ...counts,
        alerts: settings ? countAlerts(settings, triggers, site.book.zone) : 0,
      };
      for (const key of Outcome.keyof().options) total[key] += outcome[key];
      return incidents;
    };
    const made = await run(draft, totals.draft);
    const before = saved ? await run(saved, totals.current) : [];
    rows = rows.concat(compare(site.viewer, made, before));
  }

  const countOf = (change: BackTestRow['change']): number =>
    rows.filter((it) => it.change === change).length;
  const rankOf = (row: BackTestRow): number => (row.change === 'same' ? 1 : 0);
  rows.sort(
    (one, other) =>
      rankOf(one) - rankOf(other) || Date.parse(other.opened_at) - Date.parse(one.opened_at),
  );
  return {
    since: toInstant(cutAt ?? since),
    is_complete: cutAt === undefined,
    organisations: sites.length,
    draft: totals.draft,
    current: saved ? totals.current : null,
    difference: {
      added: countOf('added'),
      removed: countOf('removed'),
      changed: countOf('changed'),
    },
    rows: rows.slice(0, MOST_BACK_TEST_ROWS),
  };
}
