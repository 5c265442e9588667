import { hash } from 'node:crypto';
import type { EventRecord } from '../../src-shared/events/event.ts';
import { isWorse } from '../../src-shared/events/magnitude.ts';
import type { Command } from '../storage/command.ts';
import { newId, type Row } from '../storage/rows.ts';

/** An event that a batch of records touches, as it will be once the batch is stored. */
export interface Sighting {
  id: string;
  fingerprint: string;
  occurrence: number;
  /** The worst of the batch's records for this event. */
  record: EventRecord;
  /** `worse` is a stored event that the source now rates higher; `again` is any other. */
  news: 'new' | 'worse' | 'again';
  seenAt: number;
  lastSeenAt: number;
  incidentId: string | null;
  assetIds: string[];
}

/** An event's identity. The version is part of it, so that a new recipe cannot collide. */
export function fingerprintOf(orgId: string, record: EventRecord): string {
  const { module, issue, host, port, location } = record;
  const identity = JSON.stringify([orgId, module, issue, host, port, location]);
  return `1:${hash('sha256', identity, 'base64url').slice(0, 22)}`;
}

const COLUMNS = [
  'id',
  'fingerprint',
  'occurrence',
  'incident_id',
  'magnitude',
  'magnitude_revision',
  'close_reason',
  'closed_at',
  'seen_at',
  'last_seen_at',
] as const;

type Stored = Pick<Row<'events'>, (typeof COLUMNS)[number]>;

/** Sorts records into new events and sightings of stored ones, leaving out what changes nothing. */
export async function findSightings(
  { sql, orgId }: Command,
  records: EventRecord[],
  defaultTime: number,
): Promise<Sighting[]> {
  const prints = records.map((record) => ({ record, fingerprint: fingerprintOf(orgId, record) }));
  const rows = await sql
    .selectFrom('events')
    .select(COLUMNS)
    .where(
      'fingerprint',
      'in',
      prints.map(({ fingerprint }) => fingerprint),
    )
    .orderBy('occurrence')
    .execute();
  const latest = new Map(rows.map((row) => [row.fingerprint, row]));
  const sightings = new Map<string, Sighting>();

  for (const { record, fingerprint } of prints) {
    const time = record.seen_at ? Date.parse(record.seen_at) : defaultTime;
    const stored = latest.get(fingerprint);
    const sighting = sight(stored, { record, fingerprint, time });
    if (!sighting) continue;
    const key = `${fingerprint} ${sighting.occurrence}`;
    const earlier = sightings.get(key);
    sightings.set(key, earlier ? merge(earlier, sighting) : sighting);
  }
  return [...sightings.values()];
}

function sight(
  stored: Stored | undefined,
  { record, fingerprint, time }: { record: EventRecord; fingerprint: string; time: number },
): Sighting | null {
  const incidentId = stored?.incident_id ?? null;
  const common = { record, fingerprint, incidentId, assetIds: [] };
  if (!stored || hasComeBack(stored, time)) {
    const occurrence = (stored?.occurrence ?? 0) + 1;
    return { ...common, id: newId(), occurrence, news: 'new', seenAt: time, lastSeenAt: time };
  }
  // A magnitude that an analyst has set, like a closing, is triage and is kept.
  const isUntouched = stored.closed_at === null && stored.magnitude_revision === 1;
  const news = isUntouched && isWorse(record.magnitude, stored.magnitude) ? 'worse' : 'again';
  // An earlier time belongs to an earlier occurrence, if there is one.
  const seenAt = stored.occurrence === 1 ? Math.min(stored.seen_at, time) : stored.seen_at;
  const lastSeenAt = Math.max(stored.last_seen_at, time);
  if (news === 'again' && seenAt === stored.seen_at && lastSeenAt === stored.last_seen_at) {
    return null;
  }
  return { ...common, id: stored.id, occurrence: stored.occurrence, news, seenAt, lastSeenAt };
}

/** Later than the last sighting too, or a scanner with a fast clock would reopen it for ever. */
export const hasComeBack = (
  stored: Pick<Stored, 'close_reason' | 'closed_at' | 'last_seen_at'>,
  time: number,
): boolean =>
  stored.close_reason === 'resolved' &&
  time > (stored.closed_at ?? 0) &&
  time > stored.last_seen_at;

function merge(first: Sighting, second: Sighting): Sighting {
  const { record, news } = isWorse(second.record.magnitude, first.record.magnitude)
    ? second
    : first;
  return {
    ...first,
    record,
    news,
    seenAt: Math.min(first.seenAt, second.seenAt),
    lastSeenAt: Math.max(first.lastSeenAt, second.lastSeenAt),
  };
}
