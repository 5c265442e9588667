import { isWorse } from '../../src-shared/events/magnitude.ts';
import { priorityLabel, statusLabel } from '../../src-shared/incidents/lifecycle.ts';
import { fold } from '../../src-shared/text/fold.ts';
import { type NewActivity, recordActivity } from '../activity/activity.ts';
import { MOST_TAGS } from '../intake/normalise.ts';
import type { Sighting } from '../intake/sightings.ts';
import type { Verdict } from '../rules/engine.ts';
import type { Command } from '../storage/command.ts';
import { insertRows, newId, readJson, type Row, Texts } from '../storage/rows.ts';

type Incident = Row<'incidents'>;

/** Once an incident's search text is this long it stops growing, and its events are searched. */
export const FULL_SEARCH_TEXT = 2000;

/** The incidents that a batch of events touches, changed in memory and then saved together. */
export class IncidentDrafts {
  readonly #command: Command;
  readonly #importId: string | null;
  /** As they were read. */
  readonly #stored: Map<string, Incident>;
  readonly #drafts = new Map<string, Incident>();
  readonly #latestByGroup = new Map<string | null, Incident>();

  private constructor(command: Command, importId: string | null, stored: Incident[]) {
    this.#command = command;
    this.#importId = importId;
    this.#stored = new Map(stored.map((row) => [row.id, row]));
    for (const row of stored.toSorted((a, b) => a.number - b.number)) this.#hold({ ...row });
  }

  static async load(
    command: Command,
    importId: string | null,
    { ids, groupKeys }: { ids: string[]; groupKeys: string[] },
  ): Promise<IncidentDrafts> {
    // Both come from this organisation's own events and rules.
    const stored = await command.sql
      .selectFrom('incidents')
      .selectAll()
      .where((it) =>
        it('id', 'in', ['', ...new Set(ids)]).or('group_key', 'in', ['', ...new Set(groupKeys)]),
      )
      .execute();
    return new IncidentDrafts(command, importId, stored);
  }

  byId(id: string | null): Incident | undefined {
    return this.#drafts.get(id ?? '');
  }

  byGroup(groupKey: string): Incident | undefined {
    return this.#latestByGroup.get(groupKey);
  }

  open({ record, lastSeenAt }: Sighting, verdict: Verdict): Incident {
    const { orgId, now } = this.#command;
    return this.#hold({
      id: newId(),
      org_id: orgId,
      number: 0,
      title: record.title,
      sort_title: fold(record.title),
      search_text: fold(record.title),
      module: record.module,
      issue: record.issue,
      host: record.host,
      magnitude: record.magnitude,
      tags: '[]',
      event_count: 0,
      group_key: verdict.groupKey,
      rule_id: verdict.ruleId,
      rule_version: verdict.version,
      import_id: this.#importId,
      priority: verdict.priority,
      status: 'open',
      close_reason: null,
      assignee_id: null,
      archived: 0,
      validation: 'pending',
      merged_into: null,
      managed_by: null,
      waiting_until: null,
      due_at: null,
      breached: 0,
      revision: 1,
      priority_revision: 1,
      status_revision: 1,
      assignee_revision: 1,
      created_at: now,
      updated_at: now,
      last_seen_at: lastSeenAt,
      closed_at: null,
    });
  }

  addEvent(incident: Incident, { record }: Sighting): void {
    incident.event_count += 1;
    if (record.tags.length > 0) {
      const tags = new Set([...readJson(Texts, incident.tags), ...record.tags]);
      incident.tags = JSON.stringify([...tags].slice(0, MOST_TAGS));
    }
    if (incident.closed_at === null) return;
    Object.assign(incident, { status: 'reopened', close_reason: null, closed_at: null });
  }

  /** Worse evidence raises the priority, even one that an analyst lowered before it came. */
  noteSighting(incident: Incident, sighting: Sighting, verdict: Verdict | null): void {
    const { record, lastSeenAt, news } = sighting;
    incident.last_seen_at = Math.max(incident.last_seen_at, lastSeenAt);
    if (news === 'again') return;
    const { title, issue, host, aliases, cves, tags, location } = record;
    for (const word of [title, issue, host, ...aliases, ...cves, ...tags, location]) {
      const folded = fold(word ?? '');
      const fits = incident.search_text.length < FULL_SEARCH_TEXT;
      if (fits && !incident.search_text.includes(folded)) incident.search_text += `\n${folded}`;
    }
    if (!isWorse(record.magnitude, incident.magnitude)) return;
    incident.magnitude = record.magnitude;
    if (verdict && verdict.priority < incident.priority) incident.priority = verdict.priority;
  }

  /** Gives the number of new incidents. */
  async save(): Promise<number> {
    const opened: Incident[] = [];
    const activities: NewActivity[] = [];
    for (const draft of this.#drafts.values()) {
      const stored = this.#stored.get(draft.id);
      if (stored) activities.push(...(await this.#update(stored, draft)));
      else opened.push(draft);
    }
    await this.#insert(opened);
    await recordActivity(this.#command, ...activities);
    return opened.length;
  }

  #hold(incident: Incident): Incident {
    this.#drafts.set(incident.id, incident);
    this.#latestByGroup.set(incident.group_key, incident);
    return incident;
  }

  async #insert(opened: Incident[]): Promise<void> {
    if (opened.length === 0) return;
    const { sql, orgId, announce } = this.#command;
    const { last_incident_number: last } = await sql
      .updateTable('organisations')
      .set((it) => ({ last_incident_number: it('last_incident_number', '+', opened.length) }))
      .where('id', '=', orgId)
      .returning('last_incident_number')
      .executeTakeFirstOrThrow();
    opened.forEach((incident, index) => (incident.number = last - opened.length + index + 1));
    await insertRows(sql, 'incidents', opened);
    const entries = opened.map(({ id, rule_id }): NewActivity => ({
      subject: ['incident', id],
      action: 'created',
      details: { search_rule_id: rule_id ?? undefined },
    }));
    await recordActivity(this.#command, ...entries);
    announce('incidents', null);
  }

  async #update(stored: Incident, draft: Incident): Promise<NewActivity[]> {
    const { sql, now, announce } = this.#command;
    const { id, revision } = stored;
    const subject: NewActivity['subject'] = ['incident', id];
    const activities: NewActivity[] = [];
    const count = draft.event_count - stored.event_count;
    // An incident still being filled by the import that opened it has no history to tell yet.
    const isNews = stored.import_id !== this.#importId || revision > 1;
    if (count > 0 && isNews)
      activities.push({ subject, action: 'events-added', details: { count } });
    if (draft.status !== stored.status) {
      draft.status_revision = draft.revision = revision + 1;
      const old = statusLabel(stored.status, stored.close_reason);
      const details = { field: 'status', old, new: 'Reopened', reason: 'It was seen again' };
      activities.push({ subject, action: 'changed', details });
    }
    if (draft.priority !== stored.priority) {
      draft.priority_revision = draft.revision = revision + 1;
      const [old, raised] = [stored.priority, draft.priority].map(priorityLabel);
      const details = { field: 'priority', old, new: raised, reason: 'Worse evidence arrived' };
      activities.push({ subject, action: 'changed', details });
    }
    const before: Record<string, unknown> = { ...stored };
    const changed = Object.entries(draft).filter(([column, value]) => before[column] !== value);
    if (changed.length === 0) return [];
    const change = { ...Object.fromEntries(changed), updated_at: now };
    await sql.updateTable('incidents').set(change).where('id', '=', id).execute();
    if (activities.length > 0)
      await sql.deleteFrom('incident_reads').where('incident_id', '=', id).execute();
    announce('incidents', id);
    return activities;
  }
}
