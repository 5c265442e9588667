import { fold } from '../../src-shared/text/fold.ts';
import type { Terms } from '../sla/terms.ts';
import { setDeadlines } from '../sla/clocks.ts';
import type { Command } from '../storage/command.ts';
import { insertRows, newId, type Row, updateRows } from '../storage/rows.ts';

type Incident = Row<'incidents'>;

export interface Revised {
  before: Incident;
  after: Incident;
}

type Essentials = Pick<Incident, 'title' | 'module' | 'issue' | 'host' | 'magnitude' | 'priority'>;

export function newIncident({ orgId, now }: Command, given: Essentials): Incident {
  return {
    id: newId(),
    org_id: orgId,
    number: 0,
    title: given.title,
    sort_title: fold(given.title),
    search_text: fold(given.title),
    module: given.module,
    issue: given.issue,
    host: given.host,
    magnitude: given.magnitude,
    tags: '[]',
    event_count: 0,
    group_key: null,
    rule_id: null,
    rule_version: null,
    import_id: null,
    priority: given.priority,
    status: 'open',
    close_reason: null,
    assignee_id: null,
    archived: 0,
    validation: 'pending',
    merged_into: null,
    managed_by: null,
    waiting_until: null,
    waiting_by: null,
    due_at: null,
    due_for: null,
    timed: 0,
    breached: 0,
    acknowledged_at: null,
    clock_from: null,
    clock_pauses: '[]',
    alarms_rung: 0,
    wake_at: null,
    revision: 1,
    priority_revision: 1,
    status_revision: 1,
    assignee_revision: 1,
    field_revisions: '{}',
    created_by: null,
    created_at: now,
    updated_at: now,
    last_seen_at: now,
    closed_at: null,
  };
}

/** A validation that someone has recorded stays, whatever the terms. */
export function applyTerms(incident: Incident, terms: Terms): void {
  if (incident.validation === 'pending' || incident.validation === 'not-applicable') {
    incident.validation = incident.created_at < terms.validatedFrom ? 'not-applicable' : 'pending';
  }
  setDeadlines(incident, terms);
}

/** Numbers new incidents, starts their clocks and stores them. */
export async function insertIncidents(
  { sql, orgId, announce }: Command,
  opened: Incident[],
  terms: Terms,
): Promise<void> {
  const { last_incident_number: last } = await sql
    .updateTable('organisations')
    .set((it) => ({ last_incident_number: it('last_incident_number', '+', opened.length) }))
    .where('id', '=', orgId)
    .returning('last_incident_number')
    .executeTakeFirstOrThrow();
  for (const [index, incident] of opened.entries()) {
    incident.number = last - opened.length + index + 1;
    applyTerms(incident, terms);
  }
  await insertRows(sql, 'incidents', opened);
  announce('incidents', null);
}

/** For when there is news of them. */
export async function markUnreadForAll({ sql }: Command, ids: string[]): Promise<void> {
  if (ids.length > 0)
    await sql.deleteFrom('incident_reads').where('incident_id', 'in', ids).execute();
}

/** The rows must have been read in this transaction. */
export async function saveIncidents({ sql, announce }: Command, revised: Revised[]): Promise<void> {
  for (const { before, after } of await updateRows(sql, 'incidents', revised)) {
    announce('incidents', after.id);
    for (const manager of new Set([before.managed_by, after.managed_by])) {
      if (manager) announce('incidents', null, manager);
    }
  }
}
