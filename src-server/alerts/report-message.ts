import { allows } from '../../src-shared/access/rights.ts';
import { type MenuPermission, read } from '../../src-shared/contract/permissions.ts';
import { inPlaceOfZero, type ModuleCoverage } from '../../src-shared/coverage/coverage.ts';
import { Magnitude, MAGNITUDE_NAMES } from '../../src-shared/events/magnitude.ts';
import type { ModuleKey } from '../../src-shared/events/modules.ts';
import { printQuery } from '../../src-shared/query/print.ts';
import { count, formatNumber } from '../../src-shared/text/count.ts';
import { accessOrNull } from '../access/access.ts';
import { principalOf, scopeOf } from '../access/principal.ts';
import { readCoverage } from '../coverage/queries.ts';
import { describeGaps } from '../coverage/wording.ts';
import type { Viewer } from '../http/handler.ts';
import { candidatesOf } from '../rules/candidates.ts';
import { filterIn, matcherOf } from '../rules/engine.ts';
import { JUDGED_COLUMNS, readAssetValues, recordOf } from '../rules/past-events.ts';
import { areAlertsPaused, idsBelow, readStanding, runsIn, type Standing } from '../rules/reach.ts';
import { readRulebook } from '../rules/rulebook.ts';
import { currentVersions, readRules, type StoredRule } from '../rules/stored.ts';
import type { Row } from '../storage/rows.ts';
import type { Sql } from '../storage/store.ts';
import { watchedBy } from '../organisations/terms.ts';
import type { World } from '../world.ts';
import { attachEvents, MOST_ATTACHED } from './attachment.ts';
import { Undelivered } from './failures.ts';
import { type Message, oneLine } from './message.ts';
import type { Content } from './outbox.ts';

type Report = Extract<Content, { kind: 'report' }>;
type Match = Pick<Row<'events'>, 'id' | 'magnitude'>;

/** An organisation that the rule runs in, as the report's owner sees it. */
interface Site {
  viewer: Viewer;
  standing: Standing;
  name: string;
  /** Of the rule's module. */
  coverage: ModuleCoverage[];
}

const PAGE = 2000;
const MOST_GAPS = 20;

export const reportNeeds = (module: ModuleKey): MenuPermission[] => [
  read('reports'),
  read('events'),
  read(module),
];

/** The events that arrived in a period and that a rule's filter matches. */
export async function composeReport(
  { db, clock }: World,
  { rule_id, org_id }: Row<'alert_messages'>,
  report: Report,
  plain: Message,
): Promise<Message> {
  const [sql, now] = [db.read, clock.now()];
  const schedule = await sql
    .selectFrom('report_schedules')
    .selectAll()
    .where('rule_id', '=', rule_id)
    .executeTakeFirst();
  const [rule] = await readRules(
    sql,
    currentVersions(sql, [org_id]).where('rules.id', '=', rule_id),
  );
  if (!rule || !schedule?.due_at) throw new Undelivered('skipped', 'The report was turned off.');

  const matches: Match[] = [];
  const sites = await findSites(sql, now, rule, schedule);
  for (const site of sites) {
    if (matches.length > MOST_ATTACHED) break;
    for await (const match of matchesIn(site, rule, report, now))
      if (matches.push(match) > MOST_ATTACHED) break;
  }

  const { title, menu_key, query } = rule.definition;
  const { name, time_zone: timeZone } = plain.organisation;
  const times = new Intl.DateTimeFormat('en-GB', {
    dateStyle: 'medium',
    timeStyle: 'short',
    timeZone,
  });
  const period = `from ${times.format(report.from)} to ${times.format(report.to)} (${timeZone})`;
  const about = {
    name: report.title,
    organisation: name,
    filter: `${menu_key}: ${printQuery(query)}, ${period}`,
    timeZone,
    createdAt: plain.createdAt,
  };
  const findIds = async (): Promise<string[]> => matches.map(({ id }) => id);
  const doubt = matches.length === 0 && inPlaceOfZero(sites.flatMap((it) => it.coverage));
  const summary = `The rule "${oneLine(title)}" matched ${summaryOf(matches, period)}`;
  return {
    ...plain,
    subject: `${oneLine(name)}: ${report.title}${doubt ? ` (${doubt})` : ''}`,
    text: [gapsIn(sites), summary].filter(Boolean).join('\n\n'),
    attachment: matches.length > 0 ? attachEvents(about, { sql, findIds }) : null,
  };
}

/** A dead source must not look like a quiet week. */
function gapsIn(sites: Site[]): string {
  const lines = sites
    .filter(({ coverage }) => inPlaceOfZero(coverage))
    .map((it) => `${oneLine(it.name)}. ${describeGaps(it.coverage, it.standing.zone)}`);
  const more = lines.length - MOST_GAPS;
  return [...lines.slice(0, MOST_GAPS), ...(more > 0 ? [`And ${more} more.`] : [])].join('\n');
}

function summaryOf(matches: Match[], period: string): string {
  const most = formatNumber(MOST_ATTACHED);
  if (matches.length === 0) return `no events ${period}.`;
  if (matches.length > MOST_ATTACHED)
    return `more than ${most} events ${period}. The first ${most} are attached.`;
  const byMagnitude = Map.groupBy(matches, ({ magnitude }) => magnitude);
  const lines = Magnitude.options.flatMap((magnitude) => {
    const some = byMagnitude.get(magnitude);
    return some ? `${MAGNITUDE_NAMES[magnitude]}: ${formatNumber(some.length)}` : [];
  });
  return `${count(matches.length, 'event')} ${period}.\n\n${lines.join('\n')}`;
}

async function findSites(
  sql: Sql,
  now: number,
  rule: StoredRule,
  schedule: Row<'report_schedules'>,
): Promise<Site[]> {
  const { owner_id: userId, org_id } = schedule;
  const { menu_key, applies_to } = rule.definition;
  if (areAlertsPaused(await readStanding(sql, org_id), menu_key, now))
    throw new Undelivered('skipped', 'The licence has ended, or does not cover the module.');
  const orphaned = new Undelivered(
    'failed',
    "The report's owner can no longer read its events. Give it another owner, and retry.",
  );
  if (userId === null) throw orphaned;
  const principal = await principalOf(sql, userId, scopeOf(schedule));
  const sites: Site[] = [];
  const below = applies_to === 'own' ? [] : await idsBelow(sql, org_id);
  for (const orgId of [org_id, ...(rule.watches ? await watchedBy(sql, [org_id]) : below)]) {
    const access = await accessOrNull(sql, now, principal, orgId);
    if (!access || !reportNeeds(menu_key).every((it) => allows(access.rights, it))) {
      if (orgId === org_id) throw orphaned;
      continue;
    }
    const standing = await readStanding(sql, orgId);
    if (!runsIn(rule, standing.line) || areAlertsPaused(standing, menu_key, now)) continue;
    const viewer = { sql, orgId, userId, rights: access.rights };
    const { modules } = await readCoverage(viewer, now);
    const coverage = modules.filter(({ module }) => module === menu_key);
    sites.push({ viewer, standing, name: access.organization.name, coverage });
  }
  return sites;
}

/** In the order of their arrival, less those that were suppressed. */
async function* matchesIn(
  { viewer, standing }: Site,
  rule: StoredRule,
  { from, to }: Report,
  now: number,
): AsyncGenerator<Match> {
  const book = await readRulebook(viewer.sql, standing, now);
  const matches = matcherOf(book, filterIn(rule, book.line));
  const candidates = candidatesOf(viewer, book, [rule], { since: Number.MIN_SAFE_INTEGER })
    .select([...JUDGED_COLUMNS, 'id', 'analysed_at'])
    .where('analysed_at', '<', to)
    .where((it) =>
      it.not(
        it.exists(
          it
            .selectFrom('withheld_events')
            .select('event_id')
            .whereRef('event_id', '=', 'events.id')
            .where('suppression_id', 'is not', null),
        ),
      ),
    )
    .orderBy('analysed_at')
    .orderBy('id')
    .limit(PAGE);
  for (let after = { analysed_at: from, id: '' }; ;) {
    const { analysed_at, id } = after;
    const rows = await candidates
      .where((it) => it(it.refTuple('analysed_at', 'id'), '>', it.tuple(analysed_at, id)))
      .execute();
    const assets = await readAssetValues(
      viewer.sql,
      rows.map((row) => row.id),
    );
    for (const row of rows)
      if (matches(recordOf(row, assets.get(row.id)), row.analysed_at))
        yield { id: row.id, magnitude: row.magnitude };
    const last = rows[PAGE - 1];
    if (!last) return;
    after = last;
  }
}
