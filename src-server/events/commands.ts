import type { EventRecord } from '../../src-shared/events/event.ts';
import { fold } from '../../src-shared/text/fold.ts';
import { timeOf } from '../../src-shared/time/clock.ts';
import { recordActivity } from '../activity/activity.ts';
import type { Sighting } from '../intake/sightings.ts';
import type { Keyring } from '../operations/keys/keyring.ts';
import { storedAddresses } from '../query/addresses.ts';
import type { Command } from '../storage/command.ts';
import { flag, insertRows, type Row, setColumns } from '../storage/rows.ts';

/** Where a batch of records came from. */
export interface Origin {
  source: string;
  importId: string | null;
  /** Also the time of each sighting for which the source gives none. */
  acquiredAt: number;
  /** A first scan, whose incidents are told of in one summary. */
  isBaseline?: boolean;
  /** Seals their secrets. */
  keyring: Keyring;
  /** Told when the database is about to be busy with a batch's new events. */
  whileStoring?: () => void;
}

export async function saveSightings(
  command: Command,
  origin: Origin,
  sightings: Sighting[],
): Promise<void> {
  const { sql, now } = command;
  const { new: fresh = [], more = [], again = [] } = Object.groupBy(sightings, (it) => it.news);
  origin.whileStoring?.();
  await insertRows(
    sql,
    'events',
    fresh.map((sighting) => newEvent(command, origin, sighting)),
  );

  await insertRows(sql, 'event_details', fresh.flatMap(detailsOf));

  for (const sighting of more) {
    const { id, record, seenAt, lastSeenAt, incidentId } = sighting;
    const times = { seen_at: seenAt, last_seen_at: lastSeenAt, updated_at: now };
    const change = { ...assessmentOf(record, now), ...times, incident_id: incidentId };
    await sql.updateTable('events').set(change).where('id', '=', id).execute();
    for (const details of detailsOf(sighting)) {
      // What the new report leaves blank stays as it was.
      const given = {
        description: details.description ?? undefined,
        evidence: record.evidence.length > 0 ? details.evidence : undefined,
      };
      await sql
        .insertInto('event_details')
        .values(details)
        .onConflict((on) => on.column('event_id').doUpdateSet(given))
        .execute();
    }
    const details = { reason: 'Its source reported more about it' };
    await recordActivity(command, { subject: ['event', id], action: 'changed', details });
  }

  await setColumns(
    sql,
    'events',
    again.map((it) => ({
      id: it.id,
      seen_at: it.seenAt,
      last_seen_at: it.lastSeenAt,
      updated_at: now,
    })),
  );
  if (sightings.length > 0) command.announce('events', null);
}

type Assessment =
  | 'title'
  | 'search_text'
  | 'magnitude'
  | 'aliases'
  | 'addresses'
  | 'cves'
  | 'cvss'
  | 'epss'
  | 'kev'
  | 'tags'
  | 'attributes'
  | 'classified_at';

type Searched = 'title' | 'issue' | 'host' | 'aliases' | 'location' | 'url' | 'cves' | 'tags';

export function searchTextOf(event: Pick<EventRecord, Searched | 'attributes'>): string {
  const { title, issue, host, aliases, location, url, cves, tags, attributes } = event;
  const own = Object.values(attributes);
  // Every search reads all of this, so it says nothing twice.
  const bareHost = host && url?.includes(host) ? null : host;
  const words = new Set([
    title,
    issue,
    bareHost,
    ...aliases,
    location,
    url,
    ...cves,
    ...tags,
    ...own,
  ]);
  return fold([...words].join('\n'));
}

/** The part of an event that a fuller report of it replaces. */
function assessmentOf(record: EventRecord, now: number): Pick<Row<'events'>, Assessment> {
  const { title, host, aliases, cves, tags } = record;
  return {
    title,
    search_text: searchTextOf(record),
    attributes: JSON.stringify(record.attributes),
    magnitude: record.magnitude,
    aliases: aliases.length > 0 ? ` ${aliases.join(' ')} ` : '',
    addresses: storedAddresses([host, ...aliases]),
    cves: JSON.stringify(cves),
    cvss: record.cvss,
    epss: record.epss ?? null,
    kev: flag(record.kev ?? false),
    tags: JSON.stringify(tags),
    classified_at: record.magnitude === 'unclassified' ? null : now,
  };
}

function newEvent({ orgId, now }: Command, origin: Origin, sighting: Sighting): Row<'events'> {
  const { record } = sighting;
  return {
    id: sighting.id,
    org_id: orgId,
    fingerprint: sighting.fingerprint,
    occurrence: sighting.occurrence,
    incident_id: sighting.incidentId,
    import_id: origin.importId,
    source: origin.source,
    module: record.module,
    issue: record.issue,
    host: record.host,
    port: record.port,
    url: record.url,
    source_url: record.source_url,
    location: record.location,
    status: 'open',
    close_reason: null,
    assignee_id: null,
    follow_up: 'disabled',
    credential_status: record.credential_status,
    vip: flag(record.vip),
    flagged: 0,
    revision: 1,
    magnitude_revision: 1,
    status_revision: 1,
    assignee_revision: 1,
    tags_revision: 1,
    credential_status_revision: 1,
    seen_at: sighting.seenAt,
    last_seen_at: sighting.lastSeenAt,
    scanned_at: timeOf(record.seen_at),
    posted_at: timeOf(record.posted_at),
    acquired_at: origin.acquiredAt,
    analysed_at: now,
    published_at: now,
    updated_at: now,
    closed_at: null,
    ...assessmentOf(record, now),
  };
}

const detailsOf = ({ id, record: { description, evidence } }: Sighting): Row<'event_details'>[] =>
  description || evidence.length > 0
    ? [{ event_id: id, description, evidence: JSON.stringify(evidence) }]
    : [];
