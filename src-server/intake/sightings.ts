import { hash } from 'node:crypto';
import { crc32 } from 'node:zlib';
import { sql as raw } from 'kysely';
import { MOST_TAGS } from '../../src-shared/events/change.ts';
import { Attributes, type EventRecord } from '../../src-shared/events/event.ts';
import { isWorse } from '../../src-shared/events/magnitude.ts';
import type { Finding } from '../query/match.ts';
import type { Command } from '../storage/command.ts';
import { newId, readJson, type Row, Texts } from '../storage/rows.ts';

/** An event that a batch of records touches, as it will be once the batch is stored. */
export interface Sighting {
  id: string;
  fingerprint: string;
  occurrence: number;
  /** The batch's records for this event, and what was stored of it, combined. */
  record: Finding;
  /** `more` is a stored event with a worse rating, or a new CVE or name; `again` is any other. */
  news: 'new' | 'more' | 'again';
  seenAt: number;
  lastSeenAt: number;
  incidentId: string | null;
  assetIds: string[];
}

/**
 * A start for keys that are otherwise hashes. Sources report a host's findings together, so a batch
 * then rewrites a few pages of the key's index, and not one for each record.
 */
export const neighbourhoodOf = (host: string | null): string => crc32(host ?? '').toString(36);

/** An event's identity. The version is part of it, so that a new recipe cannot collide. */
export function fingerprintOf(orgId: string, record: EventRecord): string {
  const { module, issue, host, port, location } = record;
  // A site's front page is the same with its last slash and without.
  const place = location?.replace(/^(\w+:\/\/[^/ ]+)\/(?= |$)/, '$1') ?? null;
  const identity = JSON.stringify([orgId, module, issue, host, port, place]);
  return `1:${neighbourhoodOf(host)}:${hash('sha256', identity, 'base64url').slice(0, 22)}`;
}

const COLUMNS = [
  'events.id',
  'fingerprint',
  'occurrence',
  'incident_id',
  'events.magnitude',
  'magnitude_revision',
  'cves',
  'cvss',
  'events.tags',
  'events.tags_revision',
  'aliases',
  'attributes',
  'events.closed_at',
  'seen_at',
  'events.last_seen_at',
] as const;

/** A resolved event's incident may have been reopened since, and closed for another reason. */
const JUDGEMENT = raw<Stored['close_reason']>`case when events.close_reason = 'resolved'
  then coalesce(incidents.close_reason, events.close_reason) else events.close_reason end`;

type Unqualified<Column> = Column extends `events.${infer Name}` ? Name : Column;
type Stored = Pick<Row<'events'>, Unqualified<(typeof COLUMNS)[number]> | 'close_reason'>;

/** Sorts records into new events and sightings of stored ones, leaving out what changes nothing. */
export async function findSightings(
  { sql, orgId }: Command,
  records: EventRecord[],
  defaultTime: number,
): Promise<Sighting[]> {
  const prints = records.map((record) => ({ record, fingerprint: fingerprintOf(orgId, record) }));
  const rows = await sql
    .selectFrom('events')
    .leftJoin('incidents', 'incidents.id', 'events.incident_id')
    .select(COLUMNS)
    .select(JUDGEMENT.as('close_reason'))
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
  const known = assessmentOf(stored);
  const combined = combine(record, known);
  if (time > stored.last_seen_at)
    combined.attributes = { ...known.attributes, ...record.attributes };
  // The magnitude and tags that an analyst has set, like a closing, are triage and are kept.
  if (stored.tags_revision > 1) combined.tags = known.tags;
  if (stored.magnitude_revision > 1) combined.magnitude = stored.magnitude;
  const news = stored.closed_at === null && saysMore(combined, known) ? 'more' : 'again';
  // An earlier time belongs to an earlier occurrence, if there is one.
  const seenAt = stored.occurrence === 1 ? Math.min(stored.seen_at, time) : stored.seen_at;
  const lastSeenAt = Math.max(stored.last_seen_at, time);
  if (news === 'again' && seenAt === stored.seen_at && lastSeenAt === stored.last_seen_at) {
    return null;
  }
  const { id, occurrence } = stored;
  return { ...common, record: combined, id, occurrence, news, seenAt, lastSeenAt };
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
  const isSecondWorse = isWorse(second.record.magnitude, first.record.magnitude);
  const [earlier, later] = second.lastSeenAt > first.lastSeenAt ? [first, second] : [second, first];
  return {
    ...first,
    record: {
      ...(isSecondWorse
        ? combine(second.record, first.record)
        : combine(first.record, second.record)),
      attributes: { ...earlier.record.attributes, ...later.record.attributes },
      vip: first.record.vip || second.record.vip,
    },
    news: first.news === 'again' ? second.news : first.news,
    seenAt: Math.min(first.seenAt, second.seenAt),
    lastSeenAt: Math.max(first.lastSeenAt, second.lastSeenAt),
  };
}

/** What sightings of one event add up to, in any order. An attribute has its latest value. */
type Assessment = Pick<
  EventRecord,
  'magnitude' | 'cves' | 'cvss' | 'tags' | 'aliases' | 'attributes'
>;

const assessmentOf = (stored: Stored): Assessment => ({
  magnitude: stored.magnitude,
  cves: readJson(Texts, stored.cves),
  cvss: stored.cvss,
  tags: readJson(Texts, stored.tags),
  aliases: stored.aliases.split(' ').filter(Boolean),
  attributes: readJson(Attributes, stored.attributes),
});

const combine = (record: EventRecord, other: Assessment): EventRecord => ({
  ...record,
  magnitude: isWorse(other.magnitude, record.magnitude) ? other.magnitude : record.magnitude,
  cves: [...new Set([...other.cves, ...record.cves])].sort(),
  cvss: (other.cvss ?? -1) > (record.cvss ?? -1) ? other.cvss : record.cvss,
  tags: [...new Set([...other.tags, ...record.tags])].slice(0, MOST_TAGS),
  aliases: [...new Set([...other.aliases, ...record.aliases])].slice(0, MOST_TAGS),
  attributes: { ...record.attributes, ...other.attributes },
});

const saysMore = (combined: Assessment, known: Assessment): boolean =>
  combined.magnitude !== known.magnitude ||
  combined.cvss !== known.cvss ||
  Object.entries(combined.attributes).some(([key, value]) => known.attributes[key] !== value) ||
  (['cves', 'tags', 'aliases'] as const).some((list) => combined[list].length > known[list].length);
