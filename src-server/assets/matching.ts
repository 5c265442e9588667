import { namesCovering } from '../hosts/host.ts';
import type { Sighting } from '../intake/sightings.ts';
import type { Command } from '../storage/command.ts';
import { escapeLike, like } from '../storage/queries.ts';
import { inGroupsOf, insertRows, type Row } from '../storage/rows.ts';

/** An event matches an asset that is its host or one of its other names, or a domain above one. */
export async function matchAssets({ sql, orgId }: Command, sightings: Sighting[]): Promise<void> {
  const namesOf = ({ record }: Sighting): string[] =>
    [record.host ?? [], record.aliases].flat().flatMap(namesCovering);
  const idByName = new Map<string, string>();
  for (const names of inGroupsOf(2000, [...new Set(sightings.flatMap(namesOf))])) {
    const assets = await sql
      .selectFrom('assets')
      .select(['id', 'value'])
      .where('org_id', '=', orgId)
      .where('value', 'in', names)
      .execute();
    for (const { id, value } of assets) idByName.set(value, id);
  }
  if (idByName.size === 0) return;
  for (const sighting of sightings) {
    sighting.assetIds = namesOf(sighting).flatMap((name) => idByName.get(name) ?? []);
  }
}

/** Stores what `matchAssets` found, once the events and their incidents exist. */
export async function linkAssets(command: Command, sightings: Sighting[]): Promise<void> {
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

/** The same match as at intake, for an asset that arrives after its events. */
export async function matchPastEvents(
  { sql, orgId }: Command,
  asset: Row<'assets'>,
): Promise<void> {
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
    .execute();
  await sql
    .insertInto('incident_assets')
    .columns(['asset_id', 'incident_id'])
    .expression(matching.select('incident_id').distinct().where('incident_id', 'is not', null))
    .execute();
}
