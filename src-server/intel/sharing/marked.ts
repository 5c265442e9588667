/** How TLP markings follow findings into reports and alerts. */
import { sql as raw, type SqlBool } from 'kysely';
import { strictest, type Tlp, tlpOfLabel } from '../../../src-shared/intel/tlp.ts';
import { inGroupsOf, readJson, Texts } from '../../storage/rows.ts';
import type { Sql } from '../../storage/store.ts';

export type Markings = ReadonlyMap<string, Tlp>;

/** What stands for the title of a finding that is withheld. */
export const WITHHELD_TITLE = 'Details withheld: open it in Picket';

/** It is for named recipients, so it goes in nothing that Picket sends by itself. */
export const isWithheld = (marking: Tlp | null | undefined): boolean => marking === 'red';

const mayBeMarked = (table: string): ReturnType<typeof raw<SqlBool>> =>
  raw`lower(${raw.ref(`${table}.tags`)}) like '%tlp%'`;

/**
 * The markings of those that have one: the strictest `tlp:` tag on an incident or any of its
 * events, or on an event or its incident.
 */
export async function readMarkings(
  sql: Sql,
  kind: 'incidents' | 'events',
  ids: string[],
): Promise<Markings> {
  const markings = new Map<string, Tlp>();
  for (const group of inGroupsOf(2000, ids)) {
    const own = sql.selectFrom(kind).select(['id', 'tags']).where('id', 'in', group);
    const related =
      kind === 'incidents'
        ? sql
            .selectFrom('events')
            .select(['incident_id as id', 'tags'])
            .where('incident_id', 'in', group)
            .where(mayBeMarked('events'))
        : sql
            .selectFrom('events')
            .innerJoin('incidents', 'incidents.id', 'events.incident_id')
            .select(['events.id', 'incidents.tags'])
            .where('events.id', 'in', group)
            .where(mayBeMarked('incidents'));
    const tagged = await Promise.all([own.where(mayBeMarked(kind)).execute(), related.execute()]);
    for (const { id, tags } of tagged.flat()) {
      const found = readJson(Texts, tags).map(tlpOfLabel);
      const marking = id && strictest(markings.get(id), ...found);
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
