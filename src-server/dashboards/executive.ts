import { sql as raw } from 'kysely';
import { allows, requireRight } from '../../src-shared/access/rights.ts';
import { read } from '../../src-shared/contract/permissions.ts';
import type { ModuleCoverage } from '../../src-shared/coverage/coverage.ts';
import {
  type Area,
  AREA_MODULES,
  type AreaKey,
  type Counts,
  type Executive,
} from '../../src-shared/dashboards/executive.ts';
import type { Counted, Figure } from '../../src-shared/dashboards/figure.ts';
import type { ModuleKey } from '../../src-shared/events/modules.ts';
import {
  CLOSE_REASONS,
  CloseReason,
  PRIORITIES,
  priorityLabel,
} from '../../src-shared/incidents/lifecycle.ts';
import { ROOT_TAG } from '../../src-shared/tags/tag.ts';
import { readCoverage } from '../coverage/queries.ts';
import { readTagTree } from '../tags/tree.ts';
import { allOf, figuresOf, OPEN, type Reader, totalOf } from './figures.ts';
import {
  countTags,
  type Group,
  type Records,
  recordsOf,
  tagsIn,
  topHosts,
  topIssuesBy,
} from './groups.ts';
import { readPerformance } from './performance.ts';
import { tallyEvents, tallyOpen, tallyOpened, tallyWork } from './tallies.ts';
import { type Asked, clauseOf, readTimeline, type Timeline } from './timeline.ts';

const moduleClause = (modules: ModuleKey[]): string => `module:${modules.join()}`;

const AREA = raw<AreaKey>`case ${raw.join(
  Object.entries(AREA_MODULES).map(
    ([area, modules]) =>
      raw`when module in (${raw.join(modules.map((it) => raw.lit(it)))}) then ${raw.lit(area)}`,
  ),
  raw` `,
)} end`;

const trendOf = (
  { steps }: Timeline,
  [subject, query, field]: [Counted, string, 'created' | 'closed'],
  rows: { step: number | null; total: number }[],
): Figure[] =>
  steps.map((step, at) =>
    figuresOf(subject, query)(
      step.label,
      totalOf(rows.filter((it) => it.step === at)),
      clauseOf(field, step),
    ),
  );

async function markedTags(records: Records): Promise<Group[]> {
  const tree = await readTagTree(records.reader.sql, records.reader.orgId);
  const names = tree
    .under(ROOT_TAG)
    .flatMap((tag) => (tag.is_for_dashboard ? tagsIn(tree, tag) : []));
  return names.length > 0 ? countTags(records, tree, names) : [];
}

export async function readExecutive(reader: Reader, asked: Asked, top: number): Promise<Executive> {
  requireRight(reader, read('incidents'));
  const timeline = await readTimeline(reader, asked);
  const [created, wasClosed] = [clauseOf('created', timeline), clauseOf('closed', timeline)];
  const seesEvents = allows(reader.rights, read('events'));

  // The top lists are of the incidents that were opened in the range and are still open.
  const query = allOf(OPEN, created);
  const records = await recordsOf(reader, 'incidents', { query, time_zone: asked.zone });
  function rank(groups: Group[], clause = ''): Figure[] {
    const figure = figuresOf('incidents', allOf(query, clause));
    return groups.slice(0, top).map((it) => figure(it.label, it.total, it.clause));
  }

  const [opened, work, events, open, coverage, hosts, tags, issuesIn] = await Promise.all([
    tallyOpened(reader, timeline),
    tallyWork(reader, timeline),
    seesEvents ? tallyEvents(reader, timeline) : [],
    tallyOpen(reader),
    readCoverage(reader, reader.now),
    topHosts(records, top),
    markedTags(records),
    topIssuesBy(records, AREA, top),
  ]);

  const among = <Row extends { module: ModuleKey }>(some: ModuleCoverage[], rows: Row[]): Row[] =>
    rows.filter((row) => some.some(({ module }) => module === row.module));

  function countsOf(some: ModuleCoverage[], clause: string): Counts {
    const figure = figuresOf('incidents', clause, some);
    const urgent = among(some, open).filter(({ priority }) => priority === 0);
    const found = figuresOf('events', clause, some)(
      'New events',
      totalOf(among(some, events)),
      created,
    );
    return {
      events: seesEvents ? found : null,
      opened: figure('Incidents opened', totalOf(among(some, opened)), created),
      open: figure('Open now', totalOf(among(some, open)), OPEN),
      urgent: figure('P0 open now', totalOf(urgent), OPEN, 'priority:P0'),
    };
  }

  function areaOf(area: AreaKey): Area {
    const some = coverage.modules.filter(({ module }) => AREA_MODULES[area].includes(module));
    const clause = moduleClause(AREA_MODULES[area]);
    const [name, subject, rows] = seesEvents
      ? (['New events', 'events', events] as const)
      : (['Incidents opened', 'incidents', opened] as const);
    return {
      ...countsOf(some, clause),
      modules: some.map((it) => ({
        ...countsOf([it], moduleClause([it.module])),
        module: it.module,
        state: it.state,
      })),
      trend: { name, points: trendOf(timeline, [subject, clause, 'created'], among(some, rows)) },
      top_issues: rank(issuesIn(area), clause),
    };
  }

  const closed = work.filter(({ step }) => step !== null);
  const figure = figuresOf('incidents', '');
  return {
    ...(await readPerformance(reader, timeline, { open, work })),
    incidents: {
      ...countsOf(coverage.modules, ''),
      closed: figure('Incidents closed', totalOf(closed), wasClosed),
      by_priority: PRIORITIES.map((priority) => {
        const [label, rows] = [
          priorityLabel(priority),
          opened.filter((it) => it.priority === priority),
        ];
        return figure(label, totalOf(rows), created, `priority:${label}`);
      }),
      by_reason: CloseReason.options.map((reason) => {
        const total = totalOf(closed.filter((it) => it.close_reason === reason));
        return figure(CLOSE_REASONS[reason].name, total, wasClosed, `reason:${reason}`);
      }),
      trend: [
        { name: 'Opened', points: trendOf(timeline, ['incidents', '', 'created'], opened) },
        { name: 'Closed', points: trendOf(timeline, ['incidents', '', 'closed'], closed) },
      ],
      top_hosts: rank(hosts),
      tags: rank(tags),
    },
    areas: {
      digital_risk: areaOf('digital_risk'),
      attack_surface: areaOf('attack_surface'),
      infrastructure: areaOf('infrastructure'),
    },
  };
}
