import { type Expression, type SelectQueryBuilder, sql as raw, type SqlBool } from 'kysely';
import { listed, type SortOrder } from '../../src-shared/contract/lists.ts';
import { Status, statusesNamed } from '../../src-shared/incidents/lifecycle.ts';
import type {
  IncidentFilter,
  IncidentSort,
  IncidentView,
  SearchDomain,
} from '../../src-shared/incidents/lists.ts';
import { DAY } from '../../src-shared/time/clock.ts';
import { inReadableModule } from '../access/modules.ts';
import type { Viewer } from '../http/handler.ts';
import { compileMatcher } from '../query/match.ts';
import type { Prepared } from '../query/prepare.ts';
import { comparisonsOf, findText, type Test } from '../query/resolve.ts';
import { type Scope, scopeOf } from '../query/scope.ts';
import { combine, compileWhere, type Where } from '../query/sql.ts';
import { dialectOf } from '../storage/dialect.ts';
import { inOrganisation, type LookUp, rankOf, searchTerms } from '../storage/queries.ts';
import type { Schema } from '../storage/schema.ts';
import { broadLookUp, type IdQuery, type Scan, sortedIds } from '../storage/scans.ts';
import type { Sql } from '../storage/store.ts';
import { incidentPlace } from './places.ts';

export type IncidentQuery = SelectQueryBuilder<Schema, 'incidents', object>;

const INCIDENT_SORTS: Record<Exclude<IncidentSort, 'assignee'>, Expression<unknown>> = {
  created_at: raw.ref('created_at'),
  updated_at: raw.ref('updated_at'),
  last_seen_at: raw.ref('last_seen_at'),
  due_at: raw.ref('due_at'),
  priority: raw.ref('priority'),
  status: rankOf('status', Status.options),
  title: raw.ref('sort_title'),
  host: raw.ref('host'),
  menu_key: raw.ref('module'),
  events: raw.ref('event_count'),
};

const GROWS_WITH_TIME = new Set(['created_at', 'updated_at', 'last_seen_at']);

/** Every incident that the viewer may see. All incident queries start here. */
export const visibleIncidents = (viewer: Viewer, lookUp: LookUp = 'all'): IncidentQuery =>
  viewer.sql
    .selectFrom('incidents')
    .where(inOrganisation(viewer, lookUp))
    .where(inReadableModule(viewer));

/** A filter's query and its other fields, as one test. */
export function incidentTest({ userId }: Viewer, filter: Prepared<IncidentFilter>): Test {
  const { is_read, from_date, to_date } = filter;
  const unread: Test = { op: 'equals', field: 'is', values: ['unread'] };
  const assignedTo = (id: string): Test =>
    id === 'unassigned'
      ? { op: 'not', of: { op: 'has', field: 'assignee' } }
      : { op: 'equals', field: 'assignee', values: [id === 'me' ? userId : id] };
  const alternatives: Test[][] = [
    listed(filter.menu_key).map((key) => ({ op: 'equals', field: 'module', values: [key] })),
    statusesNamed(listed(filter.status)).map((it) => ({
      op: 'equals',
      field: 'status',
      values: [it],
    })),
    listed(filter.priority).map((it) => ({ op: 'between', field: 'priority', min: it, max: it })),
    listed(filter.assignee).map(assignedTo),
    listed(is_read).map((isRead) => (isRead ? { op: 'not', of: unread } : unread)),
    listed(from_date).map((it) => ({
      op: 'between',
      field: 'created',
      min: Date.parse(it),
      max: null,
    })),
    listed(to_date).map((it) => ({ op: 'between', field: 'created', min: null, max: endOf(it) })),
    ...searchTerms(filter.search_string).map((term) => findIn(listed(filter.search_domain), term)),
  ];
  const given = alternatives.filter((of) => of.length > 0).map((of): Test => ({ op: 'or', of }));
  return { op: 'and', of: [filter.test, ...given] };
}

const endOf = (date: string): number => Date.parse(date) + (date.includes('T') ? 0 : DAY - 1);

function findIn(domains: SearchDomain[], term: string): Test[] {
  if (domains.length === 0) return [findText([term])];
  const number = Number(/^(?:inc-?|#)?(\d{1,9})$/.exec(term)?.[1] ?? -1);
  const tests: Record<SearchDomain, Test[]> = {
    'display-id': [{ op: 'between', field: 'id', min: number, max: number }],
    title: [findText([term], 'title')],
    assets: [findText([term], 'host'), findText([term], 'asset')],
  };
  return domains.flatMap((domain) => tests[domain]);
}

/** Archived incidents are left out unless they are asked for, as such or by number. */
const asksForArchived = (test: Test): boolean =>
  comparisonsOf(test).some(
    (it) =>
      it.field === 'id' ||
      (it.field === 'is' && it.op === 'equals' && it.values.includes('archived')),
  );

/** Whether the test's own clauses on the status rule out every closed incident. */
function isForOpenOnes(test: Test): boolean {
  if (test.op === 'and') return test.of.some(isForOpenOnes);
  if (comparisonsOf(test).some(({ field }) => field !== 'status')) return false;
  return !statusesNamed(['closed']).some(compileMatcher<Status>(test, () => (status) => status));
}

/** What puts one of the viewer's incidents in a list. A merged one lives on in its survivor. */
export const listedBy = (scope: Scope, test: Test): Where =>
  combine('and', [
    // This says nothing new, but lets the database use its index of open incidents.
    ...(isForOpenOnes(test) ? [raw<SqlBool>`closed_at is null`] : []),
    compileWhere(test, incidentPlace(scope)),
    asksForArchived(test) ? raw`merged_into is null` : raw`merged_into is null and archived = 0`,
  ]);

export const filteredIncidents = (
  viewer: Viewer,
  filter: Prepared<IncidentFilter>,
  lookUp: LookUp = broadLookUp(viewer.sql),
): IncidentQuery =>
  visibleIncidents(viewer, lookUp).where(listedBy(scopeOf(viewer), incidentTest(viewer, filter)));

export const incidentOrder = (
  sql: Sql,
  sort: IncidentSort,
  order: SortOrder,
): Pick<Scan, 'by' | 'order' | 'startsWithOldest'> => ({
  by:
    sort === 'assignee'
      ? dialectOf(sql).sortName(raw`incidents.assignee_id`)
      : INCIDENT_SORTS[sort],
  order,
  startsWithOldest: order === 'asc' && GROWS_WITH_TIME.has(sort),
});

/** Numbers are given in order of creation. Equal rows come newest first. */
export const incidentScan = (viewer: Viewer, view: Prepared<IncidentView>): Scan<'incidents'> => ({
  sql: viewer.sql,
  table: 'incidents',
  rows: filteredIncidents(viewer, view),
  ...incidentOrder(viewer.sql, view.sort_by, view.order_by),
  ...(view.sort_by === 'created_at' && { by: raw.ref('number') }),
  tie: ['number', 'desc'],
});

export const viewedIncidents = (viewer: Viewer, view: Prepared<IncidentView>): IdQuery =>
  sortedIds(incidentScan(viewer, view));

/** In the order of an index. Even for few rows, that of the open incidents makes the walk a short one. */
export const incidentsByNumber = (viewer: Viewer, view: Prepared<IncidentView>): IdQuery =>
  filteredIncidents(viewer, view, 'all').select('id').orderBy('number', view.order_by);
