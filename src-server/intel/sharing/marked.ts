/** How TLP markings follow findings into reports and alerts. */
import { sql as raw, type SqlBool } from 'kysely';
import { strictest, type Tlp, tlpOfLabel } from '../../../src-shared/intel/tlp.ts';
import { inGroupsOf, readJson, Texts } from '../../storage/rows.ts';
import type { Sql } from '../../storage/store.ts';

export type Marked = 'incidents' | 'events' | 'takedowns';
export type Markings = ReadonlyMap<string, Tlp>;

/** What stands for the title of a finding that is withheld. */
export const WITHHELD_TITLE = 'Details withheld: open it in Picket';

/** It is for named recipients, so it goes in nothing that Picket sends by itself. */
export const isWithheld = (marking: Tlp | null | undefined): boolean => marking === 'red';

const inTags = (tags: string): Tlp | null => strictest(...readJson(Texts, tags).map(tlpOfLabel));

/** Each table has an index of the rows that pass this, word for word. */
const mayBeMarked = (table: string): ReturnType<typeof raw<SqlBool>> =>
  raw`lower(${raw.ref(`${table}.tags`)}) like '%tlp%'`;

/** A test of incidents that every marked one of an organisation passes, and few others. */
export const incidentMayBeMarked = (orgId: string): ReturnType<typeof raw<SqlBool>> =>
  raw`(${mayBeMarked('incidents')} or incidents.id in (
    select incident_id from events where org_id = ${orgId} and ${mayBeMarked('events')}))`;

/** A record, and a marking that it has from somewhere. */
type Mark = [id: string | null, Tlp | null | undefined];

async function ofIncidents(sql: Sql, ids: string[]): Promise<Mark[]> {
  const own = sql.selectFrom('incidents').select(['id', 'tags']).where('id', 'in', ids);
  const events = sql.selectFrom('events').select(['incident_id as id', 'tags']);
  return [
    ...(await own.where(mayBeMarked('incidents')).execute()),
    ...(await events.where('incident_id', 'in', ids).where(mayBeMarked('events')).execute()),
  ].map(({ id, tags }) => [id, inTags(tags)]);
}

async function ofEvents(sql: Sql, ids: string[]): Promise<Mark[]> {
  const events = sql.selectFrom('events').select(['id', 'incident_id', 'tags']);
  const rows = await events.where('id', 'in', ids).execute();
  const incidentIds = new Set(rows.flatMap(({ incident_id }) => incident_id ?? []));
  const inherited = await readMarkings(sql, 'incidents', [...incidentIds]);
  return rows.map(({ id, incident_id, tags }) => [
    id,
    incident_id ? inherited.get(incident_id) : inTags(tags),
  ]);
}

async function ofTakedowns(sql: Sql, ids: string[]): Promise<Mark[]> {
  const all = sql.selectFrom('takedown_events').selectAll();
  const links = await all.where('takedown_id', 'in', ids).execute();
  const eventIds = links.map(({ event_id }) => event_id);
  const inherited = await readMarkings(sql, 'events', eventIds);
  return links.map(({ takedown_id, event_id }) => [takedown_id, inherited.get(event_id)]);
}

const READERS = { incidents: ofIncidents, events: ofEvents, takedowns: ofTakedowns };

/**
 * The markings of those that have one. An incident's is the strictest `tlp:` tag on it or any of
 * its events, and each of those events has the same. A takedown has the strictest of its events'.
 */
export async function readMarkings(sql: Sql, kind: Marked, ids: string[]): Promise<Markings> {
  const markings = new Map<string, Tlp>();
  for (const group of inGroupsOf(2000, ids)) {
    for (const [id, found] of await READERS[kind](sql, group)) {
      const marking = id && found && strictest(markings.get(id), found);
      if (marking) markings.set(id, marking);
    }
  }
  return markings;
}

/** What a report or a message says of the markings of what is in it. */
export interface Sharing {
  marking: Tlp | null;
  /** How many records it leaves out. */
  withheld: number;
}

/** The records that may go, and the marking that they give to whatever holds them. */
export function sift(
  ids: string[],
  markings: Markings,
  { isSent }: { isSent: boolean },
): Sharing & { ids: string[] } {
  const kept = isSent ? ids.filter((id) => !isWithheld(markings.get(id))) : ids;
  const marking = strictest(...new Set(kept.map((id) => markings.get(id))));
  return { ids: kept, marking, withheld: ids.length - kept.length };
}
