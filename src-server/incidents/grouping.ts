import { hasComeBack, type Sighting } from '../intake/sightings.ts';
import { loadRules, type Verdict } from '../rules/engine.ts';
import type { Command } from '../storage/command.ts';
import { IncidentDrafts } from './drafts.ts';

/**
 * Runs the rules over a batch, and sets each sighting's incident. Gives how many were opened.
 *
 * An event joins its group's latest incident while that is open. If the incident was resolved
 * and the event was seen after that, it reopens. Any other closing was a judgement on the events
 * that it held, so a different event gets a new incident rather than being buried in it.
 */
export async function groupIntoIncidents(
  command: Command,
  importId: string | null,
  sightings: Sighting[],
): Promise<number> {
  if (sightings.length === 0) return 0;
  const judge = await loadRules(command);
  const verdicts = new Map<Sighting, Verdict | null>(
    sightings.map((it) => [it, it.news === 'again' ? null : judge(it.record)]),
  );
  const drafts = await IncidentDrafts.load(command, importId, {
    ids: sightings.flatMap(({ incidentId }) => incidentId ?? []),
    groupKeys: [...verdicts.values()].flatMap((verdict) => verdict?.groupKey ?? []),
  });

  for (const [sighting, verdict] of verdicts) {
    const held = drafts.byId(sighting.incidentId);
    // An archived incident keeps the events that it has, and takes no more.
    if (held?.archived && sighting.news !== 'new') continue;
    const own = held?.archived ? undefined : held;
    const latest = verdict && drafts.byGroup(verdict.groupKey);
    const joins = latest && (!latest.closed_at || hasComeBack(latest, sighting.lastSeenAt));
    const staysPut = own && !(sighting.news === 'new' && own.closed_at && joins);
    const incident = staysPut ? own : joins ? latest : verdict && drafts.open(sighting, verdict);
    sighting.incidentId = incident?.id ?? null;
    if (!incident) continue;
    if (sighting.news === 'new' || !own) {
      drafts.addEvent(incident, sighting);
      if (verdict && incident === latest) drafts.lend(verdict.groupKey, sighting.id);
    }
    drafts.noteSighting(incident, sighting, verdict);
  }
  return drafts.save();
}
