import { sql as raw } from 'kysely';
import { AssetKind, HOST_KINDS } from '../../src-shared/assets/kinds.ts';
import { Attributes } from '../../src-shared/events/event.ts';
import type { Sighting } from '../intake/sightings.ts';
import { askForMatching } from '../intel/relevance/watch.ts';
import { findPlaced, readFlags } from '../organisations/terms.ts';
import type { Command } from '../storage/command.ts';
import { escapeLike, like } from '../storage/queries.ts';
import { inGroupsOf, insertRows, readJson } from '../storage/rows.ts';
import { type Facts, type Matched, MATCHERS, narrowTo, watchwordFinder } from './matchers.ts';

type Finder = (event: Facts) => Matched[];

const COLUMNS = ['id', 'kind', 'value', 'match_key', 'modules', 'vip'] as const;
/** For more assets than this, one pass over all the events is quicker than a search for them. */
const MOST_SEARCHED_FOR = 20;
const EVENTS_AT_ONCE = 5000;

export const mayHaveVips = async ({
  sql,
  orgId,
}: Pick<Command, 'sql' | 'orgId'>): Promise<boolean> => {
  const placed = await findPlaced(sql, orgId);
  return placed !== undefined && readFlags(placed.primary).vip_watchwords;
};

async function finderOf(command: Command, assets: Matched[]): Promise<Finder> {
  const isLicensed = assets.every(({ vip }) => !vip) || (await mayHaveVips(command));
  const finders = [...Map.groupBy(assets, ({ kind }) => kind)].map(([kind, all]): Finder => {
    if (kind === 'watchword') return watchwordFinder(all.filter(({ vip }) => isLicensed || !vip));
    const { keysOf = (): string[] => [], fits = (): boolean => true } = MATCHERS[kind] ?? {};
    const byKey = Map.groupBy(all, (asset) => asset.match_key);
    return (event) =>
      keysOf(event)
        .flatMap((key) => byKey.get(key) ?? [])
        .filter((asset) => fits(asset, event));
  });
  return (event) => [...new Set(finders.flatMap((find) => find(event)))];
}

/** One look into the index for each kind, so that a kind with no assets costs an import nothing. */
async function kindsIn({ sql, orgId }: Command): Promise<AssetKind[]> {
  const kinds = raw.join(AssetKind.options.map((kind) => raw`(${raw.lit(kind)})`));
  const { rows } = await raw<{
    kind: AssetKind;
  }>`select column1 as kind from (values ${kinds}) as kinds
    where exists (select 1 from assets where org_id = ${orgId} and assets.kind = column1)`.execute(
    sql,
  );
  return rows.map(({ kind }) => kind);
}

/** Gives each sighting the enabled assets that it is about. One with a VIP watchword is a VIP's. */
export async function matchAssets(command: Command, sightings: Sighting[]): Promise<void> {
  if (sightings.length === 0) return;
  const candidates: Matched[] = [];
  for (const kind of await kindsIn(command)) {
    const ofKind = command.sql
      .selectFrom('assets')
      .select(COLUMNS)
      .where((it) => it.and({ org_id: command.orgId, kind, state: 'enabled' }));
    if (kind === 'watchword') candidates.push(...(await ofKind.execute()));
    const keys = new Set(sightings.flatMap(({ record }) => MATCHERS[kind]?.keysOf(record) ?? []));
    for (const some of inGroupsOf(2000, [...keys]))
      candidates.push(...(await ofKind.where('match_key', 'in', some).execute()));
  }
  if (candidates.length === 0) return;
  const find = await finderOf(command, candidates);
  for (const sighting of sightings) {
    const found = find(sighting.record);
    sighting.assetIds = found.map(({ id }) => id);
    if (found.length === 0) continue;
    const vip = sighting.record.vip || found.some((it) => it.vip);
    sighting.record = { ...sighting.record, vip, assets: found.map(({ value }) => value) };
  }
}

/** Stores what `matchAssets` found, once the events and their incidents exist. */
export async function linkAssets(
  command: Command,
  sightings: Pick<Sighting, 'id' | 'incidentId' | 'assetIds'>[],
): Promise<void> {
  const links = sightings.flatMap(({ id, incidentId, assetIds }) =>
    assetIds.map((asset_id) => ({ event_id: id, incident_id: incidentId, asset_id })),
  );
  const ofEvents = links.map(({ event_id, asset_id }) => ({ event_id, asset_id }));
  const ofIncidents = links.flatMap(({ incident_id, asset_id }) =>
    incident_id ? [{ incident_id, asset_id }] : [],
  );
  await insertRows(command.sql, 'event_assets', ofEvents, 'skip');
  await insertRows(command.sql, 'incident_assets', ofIncidents, 'skip');
  if (links.length > 0) command.announce('assets', null);
}

/** The same match as at intake, for assets that arrive or are enabled after their events. */
export async function matchPastEvents(command: Command, assets: Matched[]): Promise<void> {
  const matchable = assets.filter(({ match_key }) => match_key !== null);
  if (matchable.length === 0) return;
  await askForMatching(command);
  const [only] = matchable;
  if (only && matchable.length === 1 && HOST_KINDS.includes(only.kind))
    await linkHost(command, only);
  else await linkByReading(command, matchable);
  command.announce('events', null);
  command.announce('incidents', null);
}

/** One domain may have most of a million events, so these never leave the database. */
async function linkHost({ sql, orgId }: Command, asset: Matched): Promise<void> {
  const name = escapeLike(asset.value);
  const matching = sql
    .selectFrom('events')
    .select((event) => event.cast<string>(event.val(asset.id), 'text').as('asset_id'))
    .where('org_id', '=', orgId)
    .where((event) =>
      event.or([
        event('host', '=', asset.value),
        like('aliases', `% ${name} %`),
        ...(asset.kind === 'ip' ? [] : [like('host', `%.${name}`), like('aliases', `%.${name} %`)]),
      ]),
    );
  await sql
    .insertInto('event_assets')
    .columns(['asset_id', 'event_id'])
    .expression(matching.select('id'))
    .onConflict((clash) => clash.doNothing())
    .execute();
  await sql
    .insertInto('incident_assets')
    .columns(['asset_id', 'incident_id'])
    .expression(matching.select('incident_id').distinct().where('incident_id', 'is not', null))
    .onConflict((clash) => clash.doNothing())
    .execute();
}

async function linkByReading(command: Command, assets: Matched[]): Promise<void> {
  const { sql, orgId } = command;
  const find = await finderOf(command, assets);
  const own = sql.selectFrom('events').select('id').where('org_id', '=', orgId);
  const narrowed =
    assets.length > MOST_SEARCHED_FOR ? own : own.where((it) => it.or(assets.map(narrowTo)));
  const ids = (await narrowed.execute()).map(({ id }) => id);
  for (const some of inGroupsOf(EVENTS_AT_ONCE, ids)) {
    const rows = await sql
      .selectFrom('events')
      .select(['id', 'incident_id', 'module', 'title', 'host', 'aliases', 'port', 'url'])
      .select(['source_url', 'attributes'])
      .where('id', 'in', some)
      .execute();
    const matches = rows.map((row) => {
      const aliases = row.aliases.split(' ').filter(Boolean);
      const found = find({ ...row, aliases, attributes: readJson(Attributes, row.attributes) });
      const assetIds = found.map(({ id }) => id);
      return { id: row.id, incidentId: row.incident_id, assetIds, vip: found.some((it) => it.vip) };
    });
    await linkAssets(command, matches);
    const vips = matches.flatMap(({ id, vip }) => (vip ? id : []));
    if (vips.length > 0)
      await sql.updateTable('events').set({ vip: 1 }).where('id', 'in', vips).execute();
  }
}
