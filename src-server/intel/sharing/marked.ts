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

const inTags = (tags: string): (Tlp | null)[] => readJson(Texts, tags).map(tlpOfLabel);

const mayBeMarked = (table: string): ReturnType<typeof raw<SqlBool>> =>
  raw`lower(${raw.ref(`${table}.tags`)}) like '%tlp%'`;

/** A test of incidents that every marked one of an organisation passes, and few others. */
export const incidentMayBeMarked = (orgId: string): ReturnType<typeof raw<SqlBool>> =>
  raw`(${mayBeMarked('incidents')} or incidents.id in (
    select incident_id from events where org_id = ${orgId} and ${mayBeMarked('events')}))`;

/**
 * The markings of those that have one. An incident's is the strictest `tlp:` tag on it or any of
 * its events, and each of those events has the same. A takedown has the strictest of its events'.
 */
export async function readMarkings(sql: Sql, kind: Marked, ids: string[]): Promise<Markings> {
  const markings = new Map<string, Tlp>();
  function mark(id: string | null, found: (Tlp | null | undefined)[]): void {
    const marking = id && strictest(markings.get(id), ...found);
    if (marking) markings.set(id, marking);
  }
  for (const group of inGroupsOf(2000, ids)) {
    if (kind === 'takedowns') {
      const links = await sql
        .selectFrom('takedown_events')
        .selectAll()
        .where('takedown_id', 'in', group)
        .execute();
      const eventIds = links.map(({ event_id }) => event_id);
      const ofEvents = await readMarkings(sql, 'events', eventIds);
      for (const { takedown_id, event_id } of links) mark(takedown_id, [ofEvents.get(event_id)]);
      continue;
    }
    const own = sql.selectFrom(kind).select(['id', 'tags']).where('id', 'in', group);
    for (const { id, tags } of await own.where(mayBeMarked(kind)).execute()) mark(id, inTags(tags));
    const events = sql.selectFrom('events').select(['id', 'incident_id']);
    if (kind === 'incidents') {
      const theirs = events.select('tags').where('incident_id', 'in', group);
      for (const { incident_id, tags } of await theirs.where(mayBeMarked('events')).execute())
        mark(incident_id, inTags(tags));
    } else {
      const rows = await events.where('id', 'in', group).execute();
      const incidentIds = new Set(rows.flatMap(({ incident_id }) => incident_id ?? []));
      const ofIncidents = await readMarkings(sql, 'incidents', [...incidentIds]);
      for (const { id, incident_id } of rows) mark(id, [ofIncidents.get(incident_id ?? '')]);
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
