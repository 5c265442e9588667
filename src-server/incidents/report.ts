import { listed } from '../../src-shared/contract/lists.ts';
import { MAGNITUDE_NAMES } from '../../src-shared/events/magnitude.ts';
import { MODULE_NAMES } from '../../src-shared/events/modules.ts';
import {
  PRIORITIES,
  priorityLabel,
  STATUSES,
  statusesNamed,
  statusLabel,
} from '../../src-shared/incidents/lifecycle.ts';
import type { IncidentFilter, IncidentView } from '../../src-shared/incidents/lists.ts';
import { describeQuery } from '../../src-shared/query/describe.ts';
import { parseQuery } from '../../src-shared/query/parse.ts';
import type { ReportOptions } from '../../src-shared/reports/options.ts';
import { readUserNames } from '../members/queries.ts';
import { prepareFilter } from '../query/prepare.ts';
import { type Asker, assetsColumn, clause, type Listing, listingOf } from '../reports/listing.ts';
import { type SheetColumn, trendColumn } from '../reports/table.ts';
import { viewedIncidents } from './filter.ts';
import { countByPriority } from './lists.ts';
import { getReported, type Reported } from './queries.ts';

const columnsFor = (options: ReportOptions): SheetColumn<Reported>[] => [
  { header: 'Incident', width: 12, print: 48, value: (it) => it.incident_display_id },
  {
    header: 'Priority',
    width: 10,
    print: 28,
    tally: PRIORITIES.map(priorityLabel),
    value: (it) => priorityLabel(it.priority),
  },
  { header: 'Title', width: 56, print: 190, value: (it) => it.title },
  { header: 'Host', width: 34, print: 130, value: (it) => it.host },
  {
    header: 'Module',
    width: 20,
    print: 68,
    tally: 'top',
    value: (it) => MODULE_NAMES[it.menu_key],
  },
  {
    header: 'Status',
    width: 22,
    print: 56,
    tally: 'top',
    value: (it) => statusLabel(it.status, it.close_reason),
  },
  { header: 'Assignee', width: 24, print: 64, value: (it) => it.assignee_name },
  { header: 'Magnitude', width: 13, value: (it) => MAGNITUDE_NAMES[it.magnitude] },
  { header: 'Events', width: 10, print: 28, value: (it) => it.events },
  { header: 'Issue', width: 28, value: (it) => it.issue },
  ...assetsColumn(options, (it: Reported) => it.assets),
  { header: 'Tags', width: 24, value: (it) => it.tags.join(', ') },
  trendColumn('Created', (it) => it.created_at),
  { header: 'Last seen', width: 18, isTime: true, value: (it) => it.last_seen_at },
  { header: 'Closed', width: 18, isTime: true, value: (it) => it.closed_at },
];

export async function incidentListing(
  asker: Asker,
  request: IncidentView & ReportOptions,
): Promise<Listing> {
  const modules = [...listed(request.menu_key), ...listed(request.menu_keys)];
  const view = await prepareFilter(asker, 'incidents', { ...request, menu_key: modules });
  return listingOf(request, {
    title: 'Incidents',
    subject: 'incidents',
    modules,
    columns: columnsFor(request),
    filter: await describeFilter(asker, view),
    matching: {
      total: async () => (await countByPriority(asker, view)).total,
      ids: async () => (await viewedIncidents(asker, view).execute()).map(({ id }) => id),
    },
    load: (ids) => getReported(asker, ids),
    idOf: (it) => it.incident_id,
  });
}

async function describeFilter(viewer: Asker, filter: IncidentFilter): Promise<(string | false)[]> {
  const assignees = listed(filter.assignee).map((id) => (id === 'me' ? viewer.userId : id));
  const members = await viewer.sql
    .selectFrom('memberships')
    .select('user_id')
    .where('org_id', '=', viewer.orgId)
    .where('user_id', 'in', ['', ...assignees])
    .execute();
  const nameOf = await readUserNames(
    viewer.sql,
    members.map((row) => row.user_id),
  );
  const parts: [label: string, values: string[]][] = [
    ['Filter', listed(describeQuery(parseQuery(filter.query ?? '', 'incidents')) || null)],
    ['Status', statusesNamed(listed(filter.status)).map((status) => STATUSES[status].name)],
    ['Priority', listed(filter.priority).map(priorityLabel)],
    ['Module', listed(filter.menu_key).map((module) => MODULE_NAMES[module])],
    ['Assignee', assignees.map((id) => nameOf(id) ?? id)],
    ['Read', listed(filter.is_read).map((isRead) => (isRead ? 'yes' : 'no'))],
    ['Search', listed(filter.search_string || null)],
    ['Created from', listed(filter.from_date)],
    ['Created until', listed(filter.to_date)],
  ];
  return parts.map((part) => clause(...part));
}
