import { type Expression, type SelectQueryBuilder, sql as raw } from 'kysely';
import { listed } from '../../src-shared/contract/lists.ts';
import type { EventFilter, EventListRequest, EventSort } from '../../src-shared/events/lists.ts';
import { Magnitude } from '../../src-shared/events/magnitude.ts';
import { inReadableModule } from '../access/modules.ts';
import type { Viewer } from '../http/handler.ts';
import {
  contains,
  inOrganisation,
  type LookUp,
  nullsLast,
  rankOf,
  searchTerms,
} from '../storage/queries.ts';
import type { Schema } from '../storage/schema.ts';

export type EventQuery = SelectQueryBuilder<Schema, 'events', object>;

const SORTS: Record<EventSort, Expression<unknown>> = {
  analyzed_time: raw.ref('analysed_at'),
  last_seen_at: raw.ref('last_seen_at'),
  magnitude: rankOf('magnitude', Magnitude.options),
  module: raw.ref('module'),
  host: raw.ref('host'),
  title: raw.ref('search_text'),
};

/** Every event that the viewer may see. All event queries start here. */
export const visibleEvents = (viewer: Viewer, lookUp: LookUp = 'all'): EventQuery =>
  viewer.sql
    .selectFrom('events')
    .where(inOrganisation(viewer.orgId, lookUp))
    .where(inReadableModule(viewer));

export function filteredEvents(viewer: Viewer, filter: EventFilter): EventQuery {
  const { incident_id, asset_id } = filter;
  const modules = listed(filter.menu_key);
  const magnitudes = listed(filter.magnitude);
  let query = visibleEvents(viewer, incident_id || asset_id ? 'by-key' : 'all');
  if (modules.length > 0) query = query.where('module', 'in', modules);
  if (magnitudes.length > 0) query = query.where('magnitude', 'in', magnitudes);
  if (incident_id) query = query.where('incident_id', '=', incident_id);
  if (asset_id) {
    const matched = viewer.sql
      .selectFrom('event_assets')
      .select('event_id')
      .where('asset_id', '=', asset_id);
    query = query.where('id', 'in', matched);
  }
  for (const term of searchTerms(filter.search_string)) {
    query = query.where(contains('search_text', term));
  }
  return query;
}

export function viewedEvents(viewer: Viewer, request: EventListRequest): EventQuery {
  const { sort_by, order_by } = request;
  return filteredEvents(viewer, request)
    .orderBy(SORTS[sort_by], sort_by === 'host' ? nullsLast(order_by) : order_by)
    .orderBy('id', order_by);
}
