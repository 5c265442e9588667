import { requireRight } from '../../src-shared/access/rights.ts';
import { write } from '../../src-shared/contract/permissions.ts';
import { type Conflict, invalidField, refusal } from '../../src-shared/contract/problem.ts';
import type { IncidentEdit } from '../../src-shared/incidents/incident.ts';
import {
  CLOSE_REASONS,
  type CloseReason,
  isClosed,
  priorityLabel,
  type Status,
  STATUSES,
  statusLabel,
} from '../../src-shared/incidents/lifecycle.ts';
import { canAll } from '../access/access.ts';
import { recordActivity } from '../activity/activity.ts';
import { addComments } from '../comments/commands.ts';
import { followIncident } from '../events/commands.ts';
import { readUserNames } from '../members/queries.ts';
import type { UserCommand } from '../storage/command.ts';
import { insertRows, type Row } from '../storage/rows.ts';
import { findIncident } from './queries.ts';

type Incident = Row<'incidents'>;

/** One field that an edit changes, with both values as people read them. */
interface FieldChange {
  field: 'status' | 'priority' | 'assignee';
  old: string;
  new: string;
  columns: Partial<Incident>;
  /** Why the change is not allowed, if it is not. A conflict is reported ahead of this. */
  objection?: Error | undefined;
}

export async function editIncident(
  command: UserCommand,
  id: string,
  edit: IncidentEdit,
): Promise<void> {
  const incident = await findIncident(command, id);
  requireRight(command, write(incident.module));
  if (edit.revision > incident.revision) {
    throw invalidField('revision', `This incident is only at revision ${incident.revision}.`);
  }
  const changes = [
    statusChange(incident, edit, command.now),
    priorityChange(incident, edit),
    await assigneeChange(command, incident, edit),
  ].filter((change) => change !== null);
  refuseConflicts(incident, edit.revision, changes);

  const revision = incident.revision + 1;
  const edited = { ...incident };
  for (const { field, columns, objection, ...values } of changes) {
    if (objection) throw objection;
    const stamp = { revision, [`${field}_revision`]: revision, updated_at: command.now };
    await command.sql
      .updateTable('incidents')
      .set({ ...columns, ...stamp })
      .where('id', '=', id)
      .execute();
    await recordActivity(command, {
      subject: ['incident', id],
      action: 'changed',
      details: { field, ...values },
    });
    Object.assign(edited, columns);
  }
  const isClosingChanged =
    changes.some(({ field }) => field === 'status') && (incident.closed_at || edited.closed_at);
  if (isClosingChanged) await followIncident(command, incident, edited);
  if (edit.comment) await addComments(command, 'incident', [id], edit.comment);
  if (changes.length > 0) command.announce('incidents', id);
}

/** Two people can change different fields at once, or the same field to the same value. */
function refuseConflicts(incident: Incident, basedOn: number, changes: FieldChange[]): void {
  const conflicts: Conflict[] = changes
    .filter(({ field }) => incident[`${field}_revision`] > basedOn)
    .map(({ field, old, new: yours }) => ({ field, yours, theirs: old }));
  if (conflicts.length === 0) return;
  const message = conflicts.map(
    ({ field, yours, theirs }) =>
      `The ${field} was changed to ${theirs} before your ${yours} arrived.`,
  );
  throw refusal('conflict', message.join(' '), { conflicts });
}

function statusChange(incident: Incident, edit: IncidentEdit, now: number): FieldChange | null {
  const { status } = edit;
  if (edit.close_reason && !(status && isClosed(status))) {
    throw invalidField('close_reason', 'A reason goes with the status resolved or closed.');
  }
  if (!status) return null;
  const reason = reasonFor(status, edit);
  if (status === incident.status && reason === incident.close_reason) return null;
  const old = statusLabel(incident.status, incident.close_reason);
  const isAllowed = STATUSES[incident.status].next.includes(status);
  const refused = `An incident that is ${old} cannot become ${statusLabel(status, reason)}.`;
  return {
    field: 'status',
    old,
    new: statusLabel(status, reason),
    columns: { status, close_reason: reason, closed_at: reason && (incident.closed_at ?? now) },
    objection: isAllowed ? undefined : refusal('wrong_state', refused),
  };
}

function reasonFor(status: Status, { close_reason, comment }: IncidentEdit): CloseReason | null {
  if (!isClosed(status)) return null;
  const reason = close_reason ?? (status === 'resolved' ? 'resolved' : null);
  if (!reason) throw invalidField('close_reason', 'Closing an incident takes a reason.');
  const { name, needsComment } = CLOSE_REASONS[reason];
  if (status === 'resolved' && reason !== 'resolved') {
    throw invalidField('close_reason', `"${name}" goes with the status closed.`);
  }
  if (needsComment && !comment) throw invalidField('comment', `"${name}" needs a comment.`);
  return reason;
}

function priorityChange(incident: Incident, { priority }: IncidentEdit): FieldChange | null {
  if (priority === undefined || priority === incident.priority) return null;
  const old = priorityLabel(incident.priority);
  return { field: 'priority', old, new: priorityLabel(priority), columns: { priority } };
}

async function assigneeChange(
  command: UserCommand,
  incident: Incident,
  { assignee }: IncidentEdit,
): Promise<FieldChange | null> {
  if (assignee === undefined || assignee === incident.assignee_id) return null;
  if (
    assignee &&
    !(await canAll(command, assignee, [write('incidents'), write(incident.module)]))
  ) {
    throw invalidField('assignee', 'The assignee must be a member who can change incidents.');
  }
  const nameOf = await readUserNames(command.sql, [incident.assignee_id, assignee]);
  return {
    field: 'assignee',
    old: nameOf(incident.assignee_id) ?? 'Unassigned',
    new: nameOf(assignee) ?? 'Unassigned',
    columns: { assignee_id: assignee },
  };
}

export async function markRead(command: UserCommand, id: string): Promise<void> {
  await findIncident(command, id);
  const read = { incident_id: id, user_id: command.userId };
  await insertRows(command.sql, 'incident_reads', [read], 'skip');
  command.announce('incidents', id);
}
