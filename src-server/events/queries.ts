import { type Expression, sql as raw } from 'kysely';
import { listed, type Page } from '../../src-shared/contract/lists.ts';
import { notFound } from '../../src-shared/contract/problem.ts';
import type { EventListRequest, EventSort } from '../../src-shared/events/calls.ts';
import { type Event, type EventDetail, Evidence } from '../../src-shared/events/event.ts';
import { Magnitude } from '../../src-shared/events/magnitude.ts';
import { incidentDisplayId } from '../../src-shared/incidents/incident.ts';
import { toInstant, toOptionalInstant } from '../../src-shared/time/clock.ts';
import { inReadableModule } from '../access/modules.ts';
import { readAssetsOf } from '../assets/queries.ts';
import type { Viewer } from '../http/handler.ts';
import {
  contains,
  inOrganisation,
  nullsLast,
  rankOf,
  readPage,
  searchTerms,
} from '../storage/queries.ts';
import { readJson, type Row, Texts } from '../storage/rows.ts';

const SORTS: Record<EventSort, Expression<unknown>> = {
  analyzed_time: raw.ref('analysed_at'),
  last_seen_at: raw.ref('last_seen_at'),
  magnitude: rankOf('magnitude', Magnitude.options),
  module: raw.ref('module'),
  host: raw.ref('host'),
  title: raw.ref('search_text'),
};

export function listEvents(viewer: Viewer, request: EventListRequest): Promise<Page<Event>> {
  const { sql, orgId } = viewer;
  const { incident_id, asset_id, sort_by, order_by } = request;
  const modules = listed(request.menu_key);
  const magnitudes = listed(request.magnitude);
  const lookUp = incident_id || asset_id ? 'by-key' : 'all';
  let query = sql
    .selectFrom('events')
    .selectAll()
    .where(inOrganisation(orgId, lookUp))
    .where(inReadableModule(viewer));
  if (modules.length > 0) query = query.where('module', 'in', modules);
  if (magnitudes.length > 0) query = query.where('magnitude', 'in', magnitudes);
  if (incident_id) query = query.where('incident_id', '=', incident_id);
  if (asset_id) {
    const matched = sql
      .selectFrom('event_assets')
      .select('event_id')
      .where('asset_id', '=', asset_id);
    query = query.where('id', 'in', matched);
  }
  for (const term of searchTerms(request.search_string)) {
    query = query.where(contains('search_text', term));
  }
  query = query.orderBy(SORTS[sort_by], sort_by === 'host' ? nullsLast(order_by) : order_by);
  return readPage(query.orderBy('id', order_by), request, async (rows) =>
    rows.map(await eventPresenter(viewer, rows)),
  );
}

export async function getEvent(viewer: Viewer, id: string): Promise<EventDetail> {
  const row = await viewer.sql
    .selectFrom('events')
    .leftJoin('event_details', 'event_details.event_id', 'events.id')
    .selectAll('events')
    .select(['description', 'evidence'])
    .where('id', '=', id)
    .where('org_id', '=', viewer.orgId)
    .where(inReadableModule(viewer))
    .executeTakeFirstOrThrow(() => notFound('Event'));
  const present = await eventPresenter(viewer, [row]);
  const evidence = readJson(Evidence, row.evidence ?? '[]');
  return { ...present(row), description: row.description, evidence };
}

async function eventPresenter(
  { sql }: Viewer,
  rows: Row<'events'>[],
): Promise<(row: Row<'events'>) => Event> {
  const assetsOf = await readAssetsOf(
    sql,
    'event',
    rows.map(({ id }) => id),
  );
  const incidents = await sql
    .selectFrom('incidents')
    .select(['id', 'number'])
    .where('id', 'in', ['', ...rows.flatMap((row) => row.incident_id ?? [])])
    .execute();
  const displayIds = new Map(incidents.map(({ id, number }) => [id, incidentDisplayId(number)]));
  return (row) => ({
    id: row.id,
    module: row.module,
    issue: row.issue,
    title: row.title,
    magnitude: row.magnitude,
    host: row.host,
    port: row.port,
    url: row.url,
    source_url: row.source_url,
    location: row.location,
    cves: readJson(Texts, row.cves),
    cvss: row.cvss,
    tags: readJson(Texts, row.tags),
    source: row.source,
    occurrence: row.occurrence,
    status: row.status,
    close_reason: row.close_reason,
    assignee: row.assignee_id,
    follow_up: row.follow_up,
    matched_assets: assetsOf(row.id),
    incident_id: row.incident_id,
    incident_display_id: displayIds.get(row.incident_id ?? '') ?? null,
    seen_at: toInstant(row.seen_at),
    last_seen_at: toInstant(row.last_seen_at),
    scanned_at: toOptionalInstant(row.scanned_at),
    posted_at: toOptionalInstant(row.posted_at),
    acquired_at: toInstant(row.acquired_at),
    analyzed_time: toInstant(row.analysed_at),
    classified_at: toOptionalInstant(row.classified_at),
    published_at: toInstant(row.published_at),
    updated_at: toInstant(row.updated_at),
  });
}
