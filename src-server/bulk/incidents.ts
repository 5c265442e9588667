import { sql as raw } from 'kysely';
import { z } from 'zod';
import { IncidentChange, incidentDisplayId } from '../../src-shared/incidents/incident.ts';
import { isClosed, RecordedValidation, Status } from '../../src-shared/incidents/lifecycle.ts';
import { toOptionalInstant } from '../../src-shared/time/clock.ts';
import { type Changed, changeIncidents } from '../incidents/change.ts';
import { visibleIncidents } from '../incidents/filter.ts';
import { findIncidents } from '../incidents/queries.ts';
import type { Command } from '../storage/command.ts';
import { inGroupsOf, readJson, type Row, Texts } from '../storage/rows.ts';
import type { Result, Subject } from './subject.ts';

const Time = z.int().nullable();

/** A change as it is stored. An undo has more than a request may. */
const Stored = IncidentChange.extend({
  revision: z.int().optional(),
  remove_tags: Texts.optional(),
  add_tags: Texts.optional(),
  restores: z
    .object({
      acknowledged_at: Time,
      closed_at: Time,
      alarms_rung: z.int(),
      timed: z.literal([0, 1]),
      breached: z.literal([0, 1]),
    })
    .partial()
    .optional(),
  /** When its events closed or reopened with it, and those that were not simply open before. */
  events: z.object({ at: z.int(), count: z.int(), were: z.record(z.string(), Status) }).optional(),
});
type Stored = z.output<typeof Stored>;

type EventStatuses = Map<string | null, { id: string; status: Status }[]>;

const HAS_LATER_EVENTS: Result = {
  outcome: 'failed',
  message: 'Its events have changed since it was reopened.',
};

export const incidentSubject: Subject = {
  async apply(command, { entries, change, comment, isUndo }) {
    const common = { ...Stored.parse(change), comment };
    const wishes = new Map<string, Stored>(
      entries.map(({ id, revision, change: own }) => [
        id,
        { revision, isUndo, ...(own ? Stored.parse(own) : common) },
      ]),
    );
    const ids = [...wishes.keys()];
    const found = await findIncidents(command, ids);
    const busy = isUndo ? await withLaterEvents(command, found, wishes) : new Set<string>();
    const rows = found.filter(({ id }) => !busy.has(id));
    const closes = common.status && isClosed(common.status) && common.close_events !== false;
    const statuses: EventStatuses = closes ? await readEventStatuses(command, ids) : new Map();
    const reason = isUndo ? 'A bulk edit was undone' : 'Bulk edit';
    const results = await changeIncidents(command, rows, ({ id }) => wishes.get(id) ?? {}, {
      reason,
    });
    if (isUndo) await restoreEvents(command, results, wishes);
    return new Map([
      ...[...busy].map((id): [string, Result] => [id, HAS_LATER_EVENTS]),
      ...results.map((it): [string, Result] => [
        it.after.id,
        {
          outcome: it.outcome,
          message: it.refusal?.message,
          undo: it.outcome === 'changed' && !isUndo ? inverseOf(it, common, statuses) : undefined,
        },
      ]),
    ]);
  },

  async namesOf(viewer, ids) {
    const rows = await visibleIncidents(viewer, 'by-key')
      .select(['id', 'number', 'title'])
      .where('id', 'in', ids)
      .execute();
    return new Map(rows.map((it) => [it.id, `${incidentDisplayId(it.number)} ${it.title}`]));
  },
};

/** The incidents in which undoing their reopening would bury open events that nobody has closed. */
async function withLaterEvents(
  { sql }: Command,
  rows: Row<'incidents'>[],
  wishes: Map<string, Stored>,
): Promise<Set<string>> {
  const closing = rows.flatMap(({ id, event_count, closed_at }) => {
    const { events, status } = wishes.get(id) ?? {};
    const closes = events && status && isClosed(status) && closed_at === null;
    return closes ? { id, at: events.at, hasGrown: event_count > events.count } : [];
  });
  const [first] = closing;
  if (!first) return new Set();
  const touched = await sql
    .selectFrom('events')
    .select('incident_id')
    .distinct()
    .where(
      'incident_id',
      'in',
      closing.map(({ id }) => id),
    )
    .where('closed_at', 'is', null)
    .where('updated_at', '>', first.at)
    .execute();
  return new Set([
    ...closing.flatMap(({ id, hasGrown }) => (hasGrown ? id : [])),
    ...touched.flatMap(({ incident_id }) => incident_id ?? []),
  ]);
}

async function readEventStatuses({ sql }: Command, ids: string[]): Promise<EventStatuses> {
  const events = await sql
    .selectFrom('events')
    .select(['id', 'incident_id', 'status'])
    .where('incident_id', 'in', ids)
    .where('status', 'in', ['reopened', 'acknowledged', 'in-progress'])
    .execute();
  return Map.groupBy(events, (event) => event.incident_id);
}

function inverseOf({ before, after }: Changed, change: Stored, statuses: EventStatuses): Stored {
  const undo: Stored = { revision: after.revision };
  if (after.priority !== before.priority) undo.priority = before.priority;
  if (after.assignee_id !== before.assignee_id) undo.assignee = before.assignee_id;
  if (after.managed_by !== before.managed_by) undo.managed_by = before.managed_by;
  if (after.archived !== before.archived) undo.archived = before.archived === 1;
  if (after.validation !== before.validation)
    undo.validation = RecordedValidation.parse(before.validation);
  if (after.waiting_until !== before.waiting_until)
    undo.waiting_until = toOptionalInstant(before.waiting_until);
  if (after.tags !== before.tags) {
    const [had, has] = [readJson(Texts, before.tags), readJson(Texts, after.tags)];
    undo.add_tags = had.filter((tag) => !has.includes(tag));
    undo.remove_tags = has.filter((tag) => !had.includes(tag));
  }
  if (after.status_revision === before.status_revision) return undo;

  const { status, close_reason, closed_at, acknowledged_at, alarms_rung, timed, breached } = before;
  undo.status = status;
  undo.close_reason = close_reason ?? undefined;
  undo.restores = closed_at ? { closed_at, alarms_rung, timed, breached } : { acknowledged_at };
  undo.close_events = change.close_events;
  if ((closed_at === null) !== (after.closed_at === null) && change.close_events !== false) {
    const were = (statuses.get(after.id) ?? []).map((event) => [event.id, event.status] as const);
    undo.events = {
      at: after.updated_at,
      count: after.event_count,
      were: Object.fromEntries(were),
    };
    undo.close_events = false;
  }
  return undo;
}

/** Puts back the events that moved with their incidents, unless they have been moved since. */
async function restoreEvents(
  command: Command,
  results: Changed[],
  wishes: Map<string, Stored>,
): Promise<void> {
  const undone = results.flatMap(({ before, after }) => {
    const { events } = wishes.get(after.id) ?? {};
    return events && after.status !== before.status
      ? { ...events, incident: after, reason: before.close_reason }
      : [];
  });
  const [first] = undone;
  if (!first) return;
  const update = command.sql.updateTable('events').set((event) => ({
    updated_at: command.now,
    revision: event('revision', '+', 1),
    status_revision: event('revision', '+', 1),
  }));
  const ids = undone.map(({ incident }) => incident.id);
  command.announce('events', null);
  // A step made one change at one time, so these all went the same way.
  if (first.incident.closed_at !== null) {
    const its = <Value>(column: string): ReturnType<typeof raw<Value>> =>
      raw`(select ${raw.id('incidents', column)} from incidents where incidents.id = incident_id)`;
    await update
      .set({
        status: its('status'),
        close_reason: its('close_reason'),
        closed_at: its('closed_at'),
      })
      .where('incident_id', 'in', ids)
      .where('status', '=', 'reopened')
      .where('updated_at', '=', first.at)
      .execute();
    return;
  }
  const reopen = update
    .set({ close_reason: null, closed_at: null })
    .where('closed_at', '=', first.at)
    .where('close_reason', '=', first.reason);
  const exceptions = undone.flatMap(({ were }) => Object.entries(were));
  for (const [status, events] of Map.groupBy(exceptions, ([, was]) => was)) {
    for (const group of inGroupsOf(
      2000,
      events.map(([id]) => id),
    )) {
      await reopen.set({ status }).where('id', 'in', group).execute();
    }
  }
  await reopen.set({ status: 'open' }).where('incident_id', 'in', ids).execute();
}
