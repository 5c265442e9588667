import type { EventRecord } from '../../src-shared/events/event.ts';
import { linkAssets, matchAssets } from '../assets/matching.ts';
import { type Origin, saveSightings } from '../events/commands.ts';
import { saveSecrets } from '../events/secrets.ts';
import { groupIntoIncidents } from '../incidents/grouping.ts';
import {
  catalogueOwner,
  detectedIn,
  exposureMatches,
  readVulnerabilities,
  withRisk,
} from '../intel/relevance/exposure.ts';
import { claimMatches, INTEL_SOURCE, type IntelMatch } from '../intel/relevance/matches.ts';
import type { Command } from '../storage/command.ts';
import { inGroupsOf } from '../storage/rows.ts';
import { findSightings, type Sighting } from './sightings.ts';

export interface Taken {
  created: number;
  duplicate: number;
  incidents: number;
  /** The events that were created. */
  made: Pick<Sighting, 'id' | 'occurrence'>[];
}

/** The one way in for events: de-duplicate, match assets and intelligence, run the rules, store. */
export async function takeInEvents(
  by: Command,
  origin: Origin,
  records: EventRecord[],
): Promise<Taken> {
  if (records.length === 0) return { created: 0, duplicate: 0, incidents: 0, made: [] };
  // What the rules do is Picket's doing, whoever brought the file.
  const command = { ...by, userId: null, isQuiet: origin.isBaseline };
  const sightings = await findSightings(command, records, origin.acquiredAt);
  const news = sightings.filter((sighting) => sighting.news !== 'again');
  // One that is in no incident may be judged again, and a rule can ask about its assets.
  await matchAssets(
    command,
    sightings.filter((it) => it.news !== 'again' || !it.incidentId),
  );
  const intelOf = await rateRisk(command, sightings);
  let incidents = await groupIntoIncidents(command, origin.importId, sightings);
  await saveSightings(command, origin, sightings);
  await saveSecrets(command, origin.keyring, records);
  await linkAssets(command, news);
  if (intelOf === command.orgId) {
    const matches = await exposureMatches(
      command,
      news.map(({ record }) => record),
    );
    incidents += await takeInMatches(command, origin, matches);
  }
  const made = sightings.filter((sighting) => sighting.news === 'new');
  return { created: made.length, duplicate: records.length - made.length, incidents, made };
}

/** Gives findings their CVSS, EPSS and KEV. Says whose intelligence bears on them, if any does. */
async function rateRisk(
  { sql, orgId }: Command,
  sightings: Sighting[],
): Promise<string | undefined> {
  const cves = sightings.flatMap(({ record }) => record.cves);
  if (cves.length === 0 && !sightings.some(({ record }) => detectedIn(record).length > 0))
    return undefined;
  const owner = await catalogueOwner({ sql, orgId });
  if (!owner) return undefined;
  const catalogue = await readVulnerabilities({ sql, orgId: owner }, cves);
  for (const sighting of sightings) sighting.record = withRisk(sighting.record, catalogue);
  return owner;
}

/** Raises an event for each match that never had one. Gives how many incidents that opened. */
export async function takeInMatches(
  command: Command,
  origin: Origin,
  matches: IntelMatch[],
): Promise<number> {
  let incidents = 0;
  for (const events of inGroupsOf(1000, await claimMatches(command, origin.importId, matches)))
    incidents += (await takeInEvents(command, { ...origin, source: INTEL_SOURCE }, events))
      .incidents;
  return incidents;
}
