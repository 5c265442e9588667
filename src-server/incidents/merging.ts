import { sql as raw } from 'kysely';
import { requireRight } from '../../src-shared/access/rights.ts';
import { LIMITS } from '../../src-shared/contract/limits.ts';
import { write } from '../../src-shared/contract/permissions.ts';
import { invalidField, notFound, refusal } from '../../src-shared/contract/problem.ts';
import { incidentDisplayId, MOST_INCIDENT_TAGS } from '../../src-shared/incidents/incident.ts';
import { whyFrozen } from '../../src-shared/incidents/lifecycle.ts';
import { whyNotMerged } from '../../src-shared/incidents/merging.ts';
import { formatNumber } from '../../src-shared/text/count.ts';
import { fold } from '../../src-shared/text/fold.ts';
import { type NewActivity, recordActivity } from '../activity/activity.ts';
import { closeEmptied } from '../events/incidents.ts';
import { followClocks } from '../sla/clocks.ts';
import { readTerms } from '../sla/terms.ts';
import type { Command, UserCommand } from '../storage/command.ts';
import { readJson, type Row, Texts } from '../storage/rows.ts';
import { readTagTree } from '../tags/tree.ts';
import { changeIncident } from './change.ts';
import { refreshIncidents } from './commands.ts';
import { findIncident, findIncidents } from './queries.ts';
import { saveIncidents } from './saving.ts';

type Incident = Row<'incidents'>;

const nameOf = ({ number }: Incident): string => incidentDisplayId(number);
const tagsOf = ({ tags }: { tags: string }): string[] => readJson(Texts, tags);

const mostUrgent = (...all: Incident['priority'][]): Incident['priority'] =>
  all.reduce((one, other) => (other < one ? other : one));

/**
 * Moves the others' events to the survivor, which borrows their tags and the most urgent priority.
 * They keep all else that is theirs, for when they are unmerged.
 */
export async function mergeIncidents(
  command: UserCommand,
  survivorId: string,
  { ids, comment }: { ids: string[]; comment?: string | undefined },
): Promise<void> {
  const { sql } = command;
  const survivor = await findIncident(command, survivorId);
  requireRight(command, write(survivor.module));
  const otherIds = [...new Set(ids)].filter((id) => id !== survivorId);
  if (otherIds.length === 0)
    throw invalidField('ids', 'Name another incident to merge into this one.');
  const others = (await findIncidents(command, otherIds)).sort((a, b) => a.number - b.number);
  if (others.length < otherIds.length) throw notFound('Incident');
  refuseUnmergeable(survivor, others);

  const loan = await readLoan(command, survivor);
  const held = new Set(tagsOf(survivor).map(fold));
  const offered = new Map(others.flatMap(tagsOf).map((tag) => [fold(tag), tag]));
  const tree = await readTagTree(sql, command.orgId);
  // Where only one tag of a kind is allowed, the survivor keeps its own.
  const fits = (tag: string): boolean =>
    !tree.whyNotOffered(tag, survivor.module) &&
    tree.retag(tagsOf(survivor), [tag]).length > tagsOf(survivor).length;
  const add_tags = [...offered]
    .flatMap(([key, tag]) => (held.has(key) || !fits(tag) ? [] : tag))
    .slice(0, MOST_INCIDENT_TAGS - held.size);
  const priority = mostUrgent(survivor.priority, ...others.map((it) => it.priority));

  const events = sql
    .selectFrom('events')
    .select(['incident_id', 'id'])
    .where('incident_id', 'in', otherIds);
  await sql
    .insertInto('merged_events')
    .columns(['incident_id', 'event_id'])
    .expression(events)
    .execute();
  await sql
    .updateTable('events')
    .set({ incident_id: survivorId })
    .where('incident_id', 'in', otherIds)
    .execute();
  await link(command, others, survivor, 'merged');
  const saved = await changeIncident(
    command,
    survivor,
    { priority, add_tags, comment },
    { reason: 'Incidents were merged into it' },
  );
  await saveLoan(command, saved, loan.own_priority, [...tagsOf(loan), ...add_tags]);
  await refreshIncidents(command, [survivorId]);
}

function refuseUnmergeable(survivor: Incident, others: Incident[]): void {
  const [kept, ...rest] = [survivor, ...others].map((it) => ({
    ...it,
    menu_key: it.module,
    incident_display_id: nameOf(it),
  }));
  const objection = kept && whyNotMerged(kept, rest);
  if (objection) throw refusal('wrong_state', objection);
  if (others.reduce((sum, it) => sum + it.event_count, 0) > LIMITS.bulkRecords) {
    const message = `A merge moves at most ${formatNumber(LIMITS.bulkRecords)} events. Keep the largest incident.`;
    throw refusal('too_large', message);
  }
}

/** Gives an incident its events back, and takes from the survivor what it had only from it. */
export async function unmergeIncident(command: UserCommand, id: string): Promise<void> {
  const { sql } = command;
  const merged = await findIncident(command, id);
  requireRight(command, write(merged.module));
  if (!merged.merged_into) throw refusal('wrong_state', `${nameOf(merged)} is not merged.`);
  const survivor = await findIncident(command, merged.merged_into);
  if (whyFrozen(survivor)) {
    const undo = survivor.merged_into ? 'Unmerge' : 'Unarchive';
    throw refusal('wrong_state', `${undo} ${nameOf(survivor)} first, which holds its events.`);
  }
  const lent = sql.selectFrom('merged_events').select('event_id').where('incident_id', '=', id);
  await sql
    .updateTable('events')
    .set({ incident_id: id })
    .where('id', 'in', lent)
    // Written so that the survivor's other events are not walked.
    .where(raw<boolean>`incident_id || '' = ${survivor.id}`)
    .execute();
  await sql.deleteFrom('merged_events').where('incident_id', '=', id).execute();
  await link(command, [merged], survivor, 'unmerged');

  const loan = await readLoan(command, survivor);
  const rest = await sql
    .selectFrom('incidents')
    .select(['priority', 'tags'])
    .where('merged_into', '=', survivor.id)
    .execute();
  const stillLent = new Set(rest.flatMap(tagsOf).map(fold));
  const { kept = [], gone = [] } = Object.groupBy(tagsOf(loan), (tag) =>
    stillLent.has(fold(tag)) ? 'kept' : 'gone',
  );
  const isOwn = loan.own_priority === survivor.priority;
  const priority = isOwn
    ? undefined
    : mostUrgent(loan.own_priority, ...rest.map((it) => it.priority));
  const saved = await changeIncident(
    command,
    survivor,
    { priority, remove_tags: gone },
    { reason: `${nameOf(merged)} was unmerged` },
  );
  await saveLoan(command, saved, loan.own_priority, kept);
  await refreshIncidents(command, [survivor.id, id]);
  for (const each of [id, survivor.id])
    await followEvents(command, await findIncident(command, each));
}

/** Its events may have been closed, or have come back, while they were together. */
async function followEvents(command: UserCommand, incident: Incident): Promise<void> {
  const events = command.sql
    .selectFrom('events')
    .select('close_reason')
    .where('incident_id', '=', incident.id)
    .limit(1);
  const open = events.where('closed_at', 'is', null);
  const { closed_at } = incident;
  if (closed_at !== null) {
    if (!(await open.where('updated_at', '>', closed_at).executeTakeFirst())) return;
    const reopening = { status: 'reopened', close_events: false } as const;
    await changeIncident(command, incident, reopening, { reason: 'It has open events again' });
  } else if (!(await open.executeTakeFirst())) {
    const { close_reason } = (await events.orderBy('closed_at', 'desc').executeTakeFirst()) ?? {};
    if (!close_reason) return;
    const last = { incident_id: incident.id, status: 'closed', close_reason } as const;
    const incidents = new Map([[incident.id, incident]]);
    await closeEmptied(command, incidents, [last], 'All of its events are closed');
  }
}

async function link(
  command: Command,
  others: Incident[],
  survivor: Incident,
  action: 'merged' | 'unmerged',
): Promise<void> {
  const { now } = command;
  const terms = await readTerms(command);
  const merged_into = action === 'merged' ? survivor.id : null;
  const revised = others.map((before) => {
    const after = {
      ...before,
      merged_into,
      event_count: 0,
      revision: before.revision + 1,
      updated_at: now,
    };
    followClocks(before, after, terms, now);
    return { before, after };
  });
  await saveIncidents(command, revised);
  await recordActivity(
    command,
    ...others.map(({ id }): NewActivity => ({
      subject: ['incident', id],
      action,
      details: { new: nameOf(survivor) },
    })),
    { subject: ['incident', survivor.id], action, details: { old: others.map(nameOf).join(', ') } },
  );
  command.announce('incidents', survivor.id);
  command.announce('events', null);
}

async function readLoan(
  { sql }: Command,
  survivor: Incident,
): Promise<Pick<Row<'merge_loans'>, 'own_priority' | 'tags'>> {
  const loan = await sql
    .selectFrom('merge_loans')
    .selectAll()
    .where('incident_id', '=', survivor.id)
    .executeTakeFirst();
  const isOnLoan = loan?.priority_revision === survivor.priority_revision;
  return {
    own_priority: isOnLoan ? loan.own_priority : survivor.priority,
    tags: loan?.tags ?? '[]',
  };
}

async function saveLoan(
  { sql }: Command,
  { id, priority_revision }: Incident,
  own_priority: Incident['priority'],
  tags: string[],
): Promise<void> {
  const loan = { own_priority, priority_revision, tags: JSON.stringify(tags) };
  await sql
    .insertInto('merge_loans')
    .values({ incident_id: id, ...loan })
    .onConflict((on) => on.column('incident_id').doUpdateSet(loan))
    .execute();
}

/** The incidents, and all that were merged into them at any remove. */
export async function withMerged({ sql }: Command, ids: string[]): Promise<string[]> {
  const all = [...ids];
  for (let latest = ids; latest.length > 0; all.push(...latest)) {
    const rows = await sql
      .selectFrom('incidents')
      .select('id')
      .where('merged_into', 'in', latest)
      .execute();
    latest = rows.map(({ id }) => id);
  }
  return all;
}
