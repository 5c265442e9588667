import type { EventRecord } from '../../src-shared/events/event.ts';
import { fold } from '../../src-shared/text/fold.ts';
import { recordActivity } from '../activity/activity.ts';
import type { Sighting } from '../intake/sightings.ts';
import { storedAddresses } from '../query/addresses.ts';
import type { Command } from '../storage/command.ts';
import { insertRows, type Row } from '../storage/rows.ts';

/** Where a batch of records came from. */
export interface Origin {
  source: string;
  importId: string | null;
  /** Also the time of each sighting for which the source gives none. */
  acquiredAt: number;
}

export async function saveSightings(
  command: Command,
  origin: Origin,
  sightings: Sighting[],
): Promise<void> {
  const { sql, now } = command;
  const { new: fresh = [], more = [], again = [] } = Object.groupBy(sightings, (it) => it.news);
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

  for (const { id, seenAt, lastSeenAt } of again) {
    const times = { seen_at: seenAt, last_seen_at: lastSeenAt, updated_at: now };
    await sql.updateTable('events').set(times).where('id', '=', id).execute();
  }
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
  | 'tags'
  | 'classified_at';

/** The part of an event that a fuller report of it replaces. */
function assessmentOf(record: EventRecord, now: number): Pick<Row<'events'>, Assessment> {
  const { title, issue, host, aliases, location, url, cves, tags } = record;
  const words = new Set([title, issue, host, ...aliases, location, url, ...cves, ...tags]);
  return {
    title,
    search_text: fold([...words].join('\n')),
    magnitude: record.magnitude,
    aliases: aliases.length > 0 ? ` ${aliases.join(' ')} ` : '',
    addresses: storedAddresses([host, ...aliases]),
    cves: JSON.stringify(cves),
    cvss: record.cvss,
    tags: JSON.stringify(tags),
    classified_at: record.magnitude === 'unclassified' ? null : now,
  };
}

const timeOf = (instant: string | null): number | null => (instant ? Date.parse(instant) : null);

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
    attributes: '{}',
    credential_status: null,
    vip: 0,
    flagged: 0,
    revision: 1,
    magnitude_revision: 1,
    status_revision: 1,
    assignee_revision: 1,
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

type Closing = Pick<Row<'events'>, 'status' | 'close_reason' | 'closed_at'>;

/** An incident's events close with it, and those that did so reopen with it. */
export async function followIncident(
  command: Command,
  incident: Pick<Row<'incidents'>, 'id' | 'closed_at'>,
  { status, close_reason, closed_at }: Closing,
): Promise<void> {
  await command.sql
    .updateTable('events')
    .set((event) => ({
      status,
      close_reason,
      closed_at,
      updated_at: command.now,
      revision: event('revision', '+', 1),
      status_revision: event('revision', '+', 1),
    }))
    .where('incident_id', '=', incident.id)
    .where('closed_at', incident.closed_at === null ? 'is' : '=', incident.closed_at)
    .execute();
  command.announce('events', null);
}
