/** Stored events, as the rules saw them or would have. */
import { Attributes } from '../../src-shared/events/event.ts';
import { toOptionalInstant } from '../../src-shared/time/clock.ts';
import type { Sighting } from '../intake/sightings.ts';
import type { Finding } from '../query/match.ts';
import type { Command } from '../storage/command.ts';
import { inGroupsOf, readJson, type Row, Texts, updateRows } from '../storage/rows.ts';
import type { Sql } from '../storage/store.ts';

export const JUDGED_COLUMNS = [
  'module',
  'issue',
  'title',
  'magnitude',
  'host',
  'port',
  'url',
  'location',
  'cves',
  'cvss',
  'epss',
  'kev',
  'tags',
  'attributes',
  'aliases',
  'scanned_at',
  'posted_at',
] as const;

export type JudgedRow = Pick<Row<'events'>, (typeof JUDGED_COLUMNS)[number]>;

/** The values of the assets that each of these events is matched to, by the event's id. */
export async function readAssetValues(sql: Sql, ids: string[]): Promise<Map<string, string[]>> {
  const values = new Map<string, string[]>();
  for (const some of inGroupsOf(2000, ids)) {
    const links = await sql
      .selectFrom('event_assets')
      .innerJoin('assets', 'assets.id', 'asset_id')
      .select(['event_id', 'value'])
      .where('event_id', 'in', some)
      .execute();
    for (const { event_id, value } of links)
      values.set(event_id, [...(values.get(event_id) ?? []), value]);
  }
  return values;
}

/** It has all that a rule can ask about. */
export const recordOf = (row: JudgedRow, assets?: string[]): Finding => ({
  assets,
  kind: 'event',
  module: row.module,
  issue: row.issue,
  title: row.title,
  magnitude: row.magnitude,
  host: row.host,
  port: row.port,
  url: row.url,
  location: row.location,
  cves: readJson(Texts, row.cves),
  cvss: row.cvss,
  epss: row.epss,
  kev: row.kev === 1,
  tags: readJson(Texts, row.tags),
  attributes: readJson(Attributes, row.attributes),
  aliases: row.aliases.split(' ').filter(Boolean),
  seen_at: toOptionalInstant(row.scanned_at),
  posted_at: toOptionalInstant(row.posted_at),
  source_url: null,
  credential_status: null,
  vip: false,
  secrets: {},
  description: null,
  evidence: [],
});

/** An event that is in no incident, put before the rules again. */
export const sightingOf = (row: Row<'events'>, assets?: string[]): Sighting => ({
  id: row.id,
  fingerprint: row.fingerprint,
  occurrence: row.occurrence,
  record: recordOf(row, assets),
  news: 'more',
  seenAt: row.seen_at,
  lastSeenAt: row.last_seen_at,
  incidentId: null,
  assetIds: [],
});

/** Stores that these events are now in these incidents, which gain their assets. */
export async function attachEvents(
  { sql, now, announce }: Command,
  placed: Pick<Sighting, 'id' | 'incidentId'>[],
): Promise<void> {
  for (const group of inGroupsOf(500, placed)) {
    const incidentOf = new Map(group.map((it) => [it.id, it.incidentId]));
    const ids = [...incidentOf.keys()];
    const rows = await sql.selectFrom('events').selectAll().where('id', 'in', ids).execute();
    const revised = rows.map((before) => ({
      before,
      after: { ...before, incident_id: incidentOf.get(before.id) ?? null, updated_at: now },
    }));
    await updateRows(sql, 'events', revised);
    const links = sql
      .selectFrom('event_assets')
      .innerJoin('events', 'events.id', 'event_assets.event_id')
      .select(['incident_id', 'asset_id'])
      .distinct()
      .where('event_id', 'in', ids);
    await sql
      .insertInto('incident_assets')
      .columns(['incident_id', 'asset_id'])
      .expression(links)
      .onConflict((on) => on.doNothing())
      .execute();
  }
  if (placed.length > 0) announce('events', null);
}
