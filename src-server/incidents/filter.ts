import {
  type Expression,
  type ExpressionBuilder,
  type SelectQueryBuilder,
  sql as raw,
  type SqlBool,
} from 'kysely';
import { listed } from '../../src-shared/contract/lists.ts';
import type {
  IncidentFilter,
  IncidentSort,
  IncidentView,
  SearchDomain,
} from '../../src-shared/incidents/lists.ts';
import { Status, statusesNamed } from '../../src-shared/incidents/lifecycle.ts';
import { DAY } from '../../src-shared/time/clock.ts';
import { inReadableModule } from '../access/modules.ts';
import type { Viewer } from '../http/handler.ts';
import {
  contains,
  escapeLike,
  inOrganisation,
  like,
  type LookUp,
  nullsLast,
  rankOf,
  searchTerms,
} from '../storage/queries.ts';
import type { Schema } from '../storage/schema.ts';
import { FULL_SEARCH_TEXT } from './drafts.ts';

export type IncidentQuery = SelectQueryBuilder<Schema, 'incidents', object>;
type Builder = ExpressionBuilder<Schema, 'incidents'>;

const SORTS: Record<Exclude<IncidentSort, 'created_at'>, Expression<unknown>> = {
  updated_at: raw.ref('updated_at'),
  last_seen_at: raw.ref('last_seen_at'),
  priority: raw.ref('priority'),
  status: rankOf('status', Status.options),
  title: raw.ref('sort_title'),
  host: raw.ref('host'),
  menu_key: raw.ref('module'),
  assignee: raw`(select sort_name from users where users.id = incidents.assignee_id)`,
  events: raw.ref('event_count'),
};

/** Every incident that the viewer may see. All incident queries start here. */
export const visibleIncidents = (viewer: Viewer, lookUp: LookUp = 'all'): IncidentQuery =>
  viewer.sql
    .selectFrom('incidents')
    .where(inOrganisation(viewer.orgId, lookUp))
    .where(inReadableModule(viewer));

export const isReadBy = (it: Builder, userId: string): Expression<SqlBool> =>
  it.exists(
    it
      .selectFrom('incident_reads')
      .select('user_id')
      .whereRef('incident_id', '=', 'incidents.id')
      .where('user_id', '=', userId),
  );

export function filteredIncidents(viewer: Viewer, filter: IncidentFilter): IncidentQuery {
  const { is_read, from_date, to_date } = filter;
  const modules = listed(filter.menu_key);
  const statuses = statusesNamed(listed(filter.status));
  const priorities = listed(filter.priority);
  const assignees = listed(filter.assignee).map((id) => (id === 'me' ? viewer.userId : id));
  const domains = listed(filter.search_domain);

  return visibleIncidents(viewer).where((it) => {
    const tests = searchTerms(filter.search_string).map((term) => hasTerm(it, term, domains));
    if (modules.length > 0) tests.push(it('module', 'in', modules));
    if (statuses.length > 0) tests.push(it('status', 'in', statuses));
    if (priorities.length > 0) tests.push(it('priority', 'in', priorities));
    if (assignees.length > 0)
      tests.push(it(it.fn.coalesce('assignee_id', raw.lit('unassigned')), 'in', assignees));
    if (is_read === true) tests.push(isReadBy(it, viewer.userId));
    if (is_read === false) tests.push(it.not(isReadBy(it, viewer.userId)));
    if (from_date) tests.push(it('created_at', '>=', Date.parse(from_date)));
    if (to_date) tests.push(it('created_at', '<=', endOf(to_date)));
    return it.and(tests);
  });
}

/** Numbers are given in order of creation. Equal rows come newest first. */
export function viewedIncidents(viewer: Viewer, view: IncidentView): IncidentQuery {
  const query = filteredIncidents(viewer, view);
  return view.sort_by === 'created_at'
    ? query.orderBy('number', view.order_by)
    : query.orderBy(SORTS[view.sort_by], nullsLast(view.order_by)).orderBy('number', 'desc');
}

const endOf = (date: string): number => Date.parse(date) + (date.includes('T') ? 0 : DAY - 1);

/** SQL counts a character as one where JavaScript may count two, hence the half. */
const inEvents = (it: Builder, term: string): Expression<SqlBool> =>
  it.and([
    it(it.fn<number>('length', ['search_text']), '>=', FULL_SEARCH_TEXT / 2),
    it.exists(
      it
        .selectFrom('events')
        .select('events.id')
        .whereRef('events.incident_id', '=', 'incidents.id')
        .where(contains('events.search_text', term)),
    ),
  ]);

function hasTerm(it: Builder, term: string, domains: SearchDomain[]): Expression<SqlBool> {
  const number = Number(/^(?:inc-?|#)?(\d{1,9})$/.exec(term)?.[1] ?? -1);
  const byNumber = it('number', '=', number);
  // An asset is the host or one of its other names, or lies above one, so the text holds it.
  if (domains.length === 0)
    return it.or([contains('search_text', term), byNumber, inEvents(it, term)]);

  const tests: Record<SearchDomain, Expression<SqlBool>> = {
    'display-id': byNumber,
    title: like('sort_title', `%${escapeLike(term)}%`),
    assets: it.or([
      contains('host', term),
      it.exists(
        it
          .selectFrom('incident_assets')
          .innerJoin('assets', 'assets.id', 'incident_assets.asset_id')
          .select('asset_id')
          .whereRef('incident_id', '=', 'incidents.id')
          .where(contains('value', term)),
      ),
    ]),
  };
  return it.or(domains.map((domain) => tests[domain]));
}
