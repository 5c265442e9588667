import { type SelectQueryBuilder, sql as raw } from 'kysely';
import type { Page } from '../../../src-shared/contract/lists.ts';
import type {
  EntityListing,
  IndicatorFilter,
  IndicatorListing,
  ItemListing,
  VulnerabilityListing,
} from '../../../src-shared/intel/calls.ts';
import type {
  Entity,
  FeedItem,
  Indicator,
  Vulnerability,
} from '../../../src-shared/intel/intel.ts';
import { DAY } from '../../../src-shared/time/clock.ts';
import { inRange } from '../../dashboards/timeline.ts';
import type { Viewer } from '../../http/handler.ts';
import { jsonList } from '../../query/sql.ts';
import { dialectOf } from '../../storage/dialect.ts';
import { inOrganisation, type LookUp, nullsLast, readPage } from '../../storage/queries.ts';
import type { Row } from '../../storage/rows.ts';
import type { Schema } from '../../storage/schema.ts';
import { guessObservable, hostOf, siteKey, valueKey } from '../observables.ts';
import { observablesOf } from '../store/indicators.ts';
import type { IntelTable } from '../store/merging.ts';
import {
  answersTo,
  presentEntity,
  presentIndicator,
  presentItem,
  presentVulnerability,
  type Rated,
  type Reader,
  relevanceOf,
} from './presenters.ts';

export type Rows<Table extends IntelTable> = SelectQueryBuilder<Schema, Table, Rated<Table>>;

export const itemsOf = (viewer: Viewer, lookUp: LookUp = 'all'): Rows<'feed_items'> =>
  viewer.sql
    .selectFrom('feed_items')
    .selectAll()
    .select(relevanceOf(viewer, 'feed_items'))
    .where(inOrganisation(viewer, lookUp))
    .where('revoked', '=', 0);

export const entitiesOf = (
  viewer: Viewer,
  lookUp: LookUp = 'all',
): SelectQueryBuilder<Schema, 'intel_entities', Row<'intel_entities'>> =>
  viewer.sql
    .selectFrom('intel_entities')
    .selectAll()
    .where(inOrganisation(viewer, lookUp))
    .where('revoked', '=', 0);

/** A revoked one stays, as inactive, for whoever has blocked it and wonders why. */
export const indicatorsOf = (viewer: Viewer, lookUp: LookUp = 'all'): Rows<'indicators'> =>
  viewer.sql
    .selectFrom('indicators')
    .selectAll()
    .select(relevanceOf(viewer, 'indicators'))
    .where(inOrganisation(viewer, lookUp));

export const vulnerabilitiesOf = (viewer: Viewer): Rows<'vulnerabilities'> =>
  viewer.sql
    .selectFrom('vulnerabilities')
    .selectAll()
    .select(relevanceOf(viewer, 'vulnerabilities'))
    .where('org_id', '=', viewer.orgId);

/** The literal lets the database use its index of these. */
export const exploitedOf = (viewer: Viewer): Rows<'vulnerabilities'> =>
  vulnerabilitiesOf(viewer).where((it) => it('kev', '=', it.lit(1)));

export function listItems(reader: Reader, query: ItemListing): Promise<Page<FeedItem>> {
  const { menu, source, days, range, sort_by, order_by } = query;
  let all = itemsOf(reader)
    .where('shelf', '=', query.shelf)
    .where(answersTo(reader, 'feed_items', query));
  if (menu) all = all.where('menu', '=', menu);
  if (source) all = all.where('source', '=', source);
  if (days) all = all.where('published_at', '>=', reader.now - days * DAY);
  if (range) all = all.where(inRange('published_at', range, reader.now, query.time_zone));
  const by =
    sort_by === 'published_at'
      ? raw.ref(sort_by)
      : dialectOf(reader.sql).forLike(raw`lower(${raw.ref(sort_by)})`);
  return readPage(all.orderBy(by, order_by).orderBy('id'), query, (rows) => rows.map(presentItem));
}

export function listEntities(viewer: Viewer, query: EntityListing): Promise<Page<Entity>> {
  const { menu, tactic, sort_by, order_by } = query;
  let all = entitiesOf(viewer)
    .where('kind', '=', query.kind)
    .where(answersTo(viewer, 'intel_entities', query));
  if (!query.deprecated) all = all.where('deprecated', '=', 0);
  if (tactic) {
    const hasTactic = jsonList(dialectOf(viewer.sql), raw`tactics`);
    all = all.where(hasTactic({ op: 'equals', field: 'tactic', values: [tactic.toLowerCase()] }));
  }
  if (menu) {
    const items = itemsOf(viewer).clearSelect().select('id').where('menu', '=', menu);
    const links = viewer.sql
      .selectFrom('intel_links')
      .select('target')
      .where('org_id', '=', viewer.orgId);
    // A STIX report or campaign knows both ends of a link only by their STIX ids.
    const refs = viewer.sql.selectFrom('intel_refs').where('org_id', '=', viewer.orgId);
    const byRef = links.where('source', 'in', refs.select('ref').where('subject_id', 'in', items));
    all = all.where((it) =>
      it('id', 'in', links.where('source', 'in', items)).or(
        'id',
        'in',
        refs.select('subject_id').where('ref', 'in', byRef),
      ),
    );
  }
  const sorted = all.orderBy(sort_by === 'name' ? 'sort_name' : sort_by, nullsLast(order_by));
  return readPage(sorted.orderBy('sort_name').orderBy('id'), query, (rows) =>
    rows.map(presentEntity),
  );
}

export function filteredIndicators(
  reader: Reader,
  filter: IndicatorFilter,
  lookUp?: LookUp,
): Rows<'indicators'> {
  let all = indicatorsOf(reader, lookUp).where(answersTo(reader, 'indicators', filter));
  const { type, range, time_zone } = filter;
  if (type) all = all.where('type', '=', type);
  if (range) all = all.where(inRange('first_seen_at', range, reader.now, time_zone));
  if (!filter.active) return all;
  return all
    .where((it) => it.and({ revoked: 0, offline: 0 }))
    .where((it) => it('valid_until', 'is', null).or('valid_until', '>', reader.now));
}

export function listIndicators(reader: Reader, query: IndicatorListing): Promise<Page<Indicator>> {
  const all = filteredIndicators(reader, query)
    .orderBy(query.sort_by, query.order_by)
    .orderBy('id', query.order_by);
  return readPage(all, query, (rows) => rows.map((row) => presentIndicator(row, reader.now)));
}

const MOST_LOOKED_UP = 100;
const MOST_ON_A_SITE = 2000;

/** Those with the value itself come first. Then those on its host, above it or under it. */
export async function lookUpIndicator(reader: Reader, typed: string): Promise<Indicator[]> {
  const sought = guessObservable(typed);
  const keys = reader.sql
    .selectFrom('indicator_keys')
    .select('indicator_id')
    .where('org_id', '=', reader.orgId);
  const withKey = (key: string, limit: number): Promise<Rated<'indicators'>[]> =>
    indicatorsOf(reader, 'by-key')
      .where('id', 'in', keys.where('key', '=', key))
      .orderBy('first_seen_at', 'desc')
      .orderBy('id')
      .limit(limit)
      .execute();
  const found = await withKey(valueKey(sought), MOST_LOOKED_UP);
  const host = hostOf(sought);
  if (host) {
    const isNear = (row: Row<'indicators'>): boolean =>
      observablesOf(row).some((it) => {
        const listed = hostOf(it) ?? '';
        const covers = it.type !== 'url' && `.${host}`.endsWith(`.${listed}`);
        // On a shared host, one page says nothing about another.
        return covers || (sought.type !== 'url' && `.${listed}`.endsWith(`.${host}`));
      });
    const exact = new Set(found.map(({ id }) => id));
    found.push(
      ...(await withKey(siteKey(host), MOST_ON_A_SITE)).filter(
        (row) => !exact.has(row.id) && isNear(row),
      ),
    );
  }
  return found.slice(0, MOST_LOOKED_UP).map((row) => presentIndicator(row, reader.now));
}

export function listVulnerabilities(
  viewer: Reader,
  query: VulnerabilityListing,
): Promise<Page<Vulnerability>> {
  const { only, range, sort_by, order_by } = query;
  let all = (only ? exploitedOf(viewer) : vulnerabilitiesOf(viewer)).where(
    answersTo(viewer, 'vulnerabilities', query),
  );
  if (only === 'ransomware') all = all.where('ransomware', '=', 1);
  if (range) all = all.where(inRange('kev_added_at', range, viewer.now, query.time_zone));
  // CVE-2024-999 is older than CVE-2024-10000.
  all =
    sort_by === 'id'
      ? all.orderBy(raw`substr(id, 5, 4)`, order_by).orderBy(raw`length(id)`, order_by)
      : all.orderBy(sort_by, nullsLast(order_by));
  return readPage(all.orderBy('id', order_by), query, (rows) => rows.map(presentVulnerability));
}
