import type { Asset, AssetReference } from '../../src-shared/assets/asset.ts';
import type { AssetListRequest } from '../../src-shared/assets/calls.ts';
import type { Page } from '../../src-shared/contract/lists.ts';
import { toInstant } from '../../src-shared/time/clock.ts';
import type { Viewer } from '../http/handler.ts';
import { contains, readPage, searchTerms } from '../storage/queries.ts';
import type { Row } from '../storage/rows.ts';
import type { Sql } from '../storage/store.ts';

export const presentAsset = (row: Row<'assets'>, events: number): Asset => ({
  id: row.id,
  kind: row.kind,
  value: row.value,
  events,
  created_at: toInstant(row.created_at),
});

export function listAssets(
  { sql, orgId }: Viewer,
  request: AssetListRequest,
): Promise<Page<Asset>> {
  const query = sql
    .selectFrom('assets')
    .selectAll()
    .select((it) =>
      it
        .selectFrom('event_assets')
        .select(({ fn }) => fn.countAll<number>().as('events'))
        .whereRef('asset_id', '=', 'assets.id')
        .as('events'),
    )
    .where('org_id', '=', orgId)
    .where((it) => it.and(searchTerms(request.search).map((term) => contains('value', term))))
    .orderBy(request.sort_by, request.order_by)
    .orderBy('id', request.order_by);
  return readPage(query, request, (rows) => rows.map((row) => presentAsset(row, row.events ?? 0)));
}

/** Looks up the assets of several events or incidents at once, for a presenter. */
export async function readAssetsOf(
  sql: Sql,
  kind: 'event' | 'incident',
  ids: string[],
): Promise<(id: string) => AssetReference[]> {
  if (ids.length === 0) return () => [];
  const links =
    kind === 'event'
      ? sql
          .selectFrom('event_assets')
          .select(['event_id as owner', 'asset_id'])
          .where('event_id', 'in', ids)
      : sql
          .selectFrom('incident_assets')
          .select(['incident_id as owner', 'asset_id'])
          .where('incident_id', 'in', ids);
  const rows = await sql
    .selectFrom(links.as('links'))
    .innerJoin('assets', 'assets.id', 'links.asset_id')
    .select(['owner', 'id', 'kind', 'value'])
    .orderBy('value')
    .execute();
  const byOwner = Map.groupBy(rows, (row) => row.owner);
  return (id) =>
    (byOwner.get(id) ?? []).map((row) => ({ id: row.id, kind: row.kind, value: row.value }));
}
