import type { SelectQueryBuilder } from 'kysely';
import type { Asset, AssetReference } from '../../src-shared/assets/asset.ts';
import type { AssetListRequest } from '../../src-shared/assets/calls.ts';
import type { Page } from '../../src-shared/contract/lists.ts';
import { toInstant } from '../../src-shared/time/clock.ts';
import { inReadableModule, seesEveryModule } from '../access/modules.ts';
import type { Viewer } from '../http/handler.ts';
import { contains, readPage, searchTerms } from '../storage/queries.ts';
import type { Row } from '../storage/rows.ts';
import type { Schema } from '../storage/schema.ts';
import type { Sql } from '../storage/store.ts';

const presentAsset = (row: Counted): Asset => ({
  id: row.id,
  kind: row.kind,
  value: row.value,
  events: row.events ?? 0,
  created_at: toInstant(row.created_at),
});

type Scope = Omit<Viewer, 'userId'>;
type Counted = Row<'assets'> & { events: number | null };

const countedAssets = ({
  sql,
  orgId,
  rights,
}: Scope): SelectQueryBuilder<Schema, 'assets', Counted> =>
  sql
    .selectFrom('assets')
    .selectAll()
    .select((it) =>
      it
        .selectFrom('event_assets')
        .select(({ fn }) => fn.countAll<number>().as('events'))
        .whereRef('asset_id', '=', 'assets.id')
        .$if(!seesEveryModule(rights), (links) =>
          links
            .innerJoin('events', 'events.id', 'event_assets.event_id')
            .where(inReadableModule({ rights })),
        )
        .as('events'),
    )
    .where('org_id', '=', orgId);

export async function getAsset(scope: Scope, id: string): Promise<Asset> {
  return presentAsset(await countedAssets(scope).where('id', '=', id).executeTakeFirstOrThrow());
}

export function listAssets(scope: Scope, request: AssetListRequest): Promise<Page<Asset>> {
  const query = countedAssets(scope)
    .where((it) => it.and(searchTerms(request.search).map((term) => contains('value', term))))
    .orderBy(request.sort_by, request.order_by)
    .orderBy('id', request.order_by);
  return readPage(query, request, (rows) => rows.map(presentAsset));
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
