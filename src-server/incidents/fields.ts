import { z } from 'zod';
import { invalidField, type Refusal, refusal } from '../../src-shared/contract/problem.ts';
import { type IncidentChange, MOST_INCIDENT_TAGS } from '../../src-shared/incidents/incident.ts';
import {
  CLOSE_REASONS,
  type CloseReason,
  isClosed,
  priorityLabel,
  STATUSES,
  statusLabel,
  VALIDATION_NAMES,
} from '../../src-shared/incidents/lifecycle.ts';
import type { TagTree } from '../../src-shared/tags/tree.ts';
import { fold } from '../../src-shared/text/fold.ts';
import { toInstant } from '../../src-shared/time/clock.ts';
import { flag, readJson, type Row, Texts } from '../storage/rows.ts';

type Incident = Row<'incidents'>;

/** One field that a change alters, with both values as people read them. */
export interface FieldChange {
  field:
    | 'status'
    | 'priority'
    | 'assignee'
    | 'tags'
    | 'validation'
    | 'managing subgroup'
    | 'waiting time'
    | 'archive state';
  old: string;
  new: string;
  columns: Partial<Incident>;
  /** Why the change is not allowed, if it is not. A conflict is reported ahead of this. */
  objection?: Refusal | null | undefined;
}

export interface Surroundings {
  now: number;
  userId: string | null;
  tags: TagTree;
  /** Of a user or a subgroup. */
  nameOf: (id: string | null) => string | null;
  mayBeAssigned: (userId: string, incident: Incident) => boolean;
}

const Revisions = z.record(z.string(), z.int());

/** The revision at which a field last changed. Tags are added and removed, so never conflict. */
export function revisionOf(incident: Incident, field: FieldChange['field']): number {
  if (field === 'status' || field === 'priority' || field === 'assignee') {
    return incident[`${field}_revision`];
  }
  return readJson(Revisions, incident.field_revisions)[field] ?? 0;
}

export function stampField(incident: Incident, field: FieldChange['field']): void {
  if (field === 'status' || field === 'priority' || field === 'assignee') {
    incident[`${field}_revision`] = incident.revision;
  } else if (field !== 'tags') {
    const revisions = readJson(Revisions, incident.field_revisions);
    incident.field_revisions = JSON.stringify({ ...revisions, [field]: incident.revision });
  }
}

/** What is wrong with a change whichever incident it is for. */
export function refuseInconsistent(change: IncidentChange): void {
  const { status, close_reason, comment } = change;
  const closes = status !== undefined && isClosed(status);
  if (close_reason && !closes) {
    throw invalidField('close_reason', 'A reason goes with the status resolved or closed.');
  }
  if (status === 'closed' && !close_reason) {
    throw invalidField('close_reason', 'Closing takes a reason.');
  }
  if (!close_reason) return;
  const { name, needsComment } = CLOSE_REASONS[close_reason];
  if (status === 'resolved' && close_reason !== 'resolved') {
    throw invalidField('close_reason', `"${name}" goes with the status closed.`);
  }
  if (needsComment && !comment) throw invalidField('comment', `"${name}" needs a comment.`);
}

export function fieldChanges(
  incident: Incident,
  change: IncidentChange,
  around: Surroundings,
): FieldChange[] {
  return [status, priority, assignee, tags, validation, manager, waiting, archive]
    .map((field) => field(incident, change, around))
    .filter((found) => found !== null);
}

type Field = (
  incident: Incident,
  change: IncidentChange & { isUndo?: boolean },
  around: Surroundings,
) => FieldChange | null;

const objectIf = (isWrong: boolean, message: string): Refusal | null =>
  isWrong ? refusal('wrong_state', message) : null;

const status: Field = (incident, change, { now }) => {
  const wanted = change.status;
  if (!wanted) return null;
  const reason: CloseReason | null = isClosed(wanted) ? (change.close_reason ?? 'resolved') : null;
  if (wanted === incident.status && reason === incident.close_reason) return null;
  const [old, label] = [
    statusLabel(incident.status, incident.close_reason),
    statusLabel(wanted, reason),
  ];
  const closed_at = reason && (incident.closed_at ?? now);
  return {
    field: 'status',
    old,
    new: label,
    columns: { status: wanted, close_reason: reason, closed_at },
    objection: objectIf(
      !STATUSES[incident.status].next.includes(wanted) && !change.isUndo,
      `An incident that is ${old} cannot become ${label}.`,
    ),
  };
};

const priority: Field = (incident, { priority: wanted }) => {
  if (wanted === undefined || wanted === incident.priority) return null;
  const old = priorityLabel(incident.priority);
  return { field: 'priority', old, new: priorityLabel(wanted), columns: { priority: wanted } };
};

const assignee: Field = (incident, { assignee: wanted }, { nameOf, mayBeAssigned }) => {
  if (wanted === undefined || wanted === incident.assignee_id) return null;
  // Thrown, because a conflict would name someone who may be a stranger here.
  if (wanted && !mayBeAssigned(wanted, incident)) {
    throw invalidField('assignee', 'The assignee must be a member who can change incidents.');
  }
  return {
    field: 'assignee',
    old: nameOf(incident.assignee_id) ?? 'Unassigned',
    new: nameOf(wanted) ?? 'Unassigned',
    columns: { assignee_id: wanted },
  };
};

const tags: Field = (incident, { add_tags = [], remove_tags = [], isUndo }, { tags: tree }) => {
  if (add_tags.length + remove_tags.length === 0) return null;
  const old = readJson(Texts, incident.tags);
  const all = tree.retag(old, add_tags, remove_tags);
  if (JSON.stringify(all) === incident.tags) return null;
  const added = all.filter((tag) => !old.includes(tag));
  const displaces = old.some((tag) => !all.includes(tag) && !remove_tags.includes(tag));
  const words = added.map(fold).filter((word) => !incident.search_text.includes(word));
  const fault =
    all.length > MOST_INCIDENT_TAGS
      ? `An incident takes at most ${MOST_INCIDENT_TAGS} tags.`
      : added.map((tag) => tree.whyNotOffered(tag, incident.module)).find(Boolean);
  return {
    field: 'tags',
    old: old.join(', ') || 'None',
    new: all.join(', ') || 'None',
    columns: {
      tags: JSON.stringify(all),
      search_text: [incident.search_text, ...words].join('\n'),
    },
    objection: isUndo
      ? objectIf(displaces, 'Its tags have been changed since.')
      : fault
        ? invalidField('add_tags', fault)
        : null,
  };
};

const validation: Field = (incident, { validation: wanted }) => {
  if (!wanted || wanted === incident.validation) return null;
  return {
    field: 'validation',
    old: VALIDATION_NAMES[incident.validation],
    new: VALIDATION_NAMES[wanted],
    columns: { validation: wanted },
    objection: objectIf(
      incident.validation === 'not-applicable',
      'This incident was added before the Co-Manage licence began, so it is not validated.',
    ),
  };
};

const manager: Field = (incident, { managed_by }, { nameOf }) => {
  if (managed_by === undefined || managed_by === incident.managed_by) return null;
  if (managed_by && !nameOf(managed_by)) {
    throw invalidField('managed_by', "Choose one of this organisation's subgroups.");
  }
  const [old, wanted] = [nameOf(incident.managed_by) ?? 'None', nameOf(managed_by) ?? 'None'];
  return { field: 'managing subgroup', old, new: wanted, columns: { managed_by } };
};

const waitLabel = (until: number | null): string =>
  until === null ? 'Not waiting' : `${toInstant(until).slice(0, 16).replace('T', ' ')} UTC`;

/** Closing an incident ends its wait. */
const waiting: Field = (incident, change, { now, userId }) => {
  const endsClosed = isClosed(change.status ?? incident.status);
  if (change.waiting_until === undefined && !endsClosed) return null;
  const until = change.waiting_until ? Date.parse(change.waiting_until) : null;
  if (until === incident.waiting_until) return null;
  // A wait that an undo puts back may have run out, and then ends at once.
  const isPast = until !== null && until <= now && !change.isUndo;
  return {
    field: 'waiting time',
    old: waitLabel(incident.waiting_until),
    new: waitLabel(until),
    columns: { waiting_until: until, waiting_by: until === null ? null : userId },
    objection: isPast
      ? invalidField('waiting_until', 'Choose a time in the future.')
      : objectIf(until !== null && endsClosed, 'A closed incident has nothing to wait for.'),
  };
};

const archive: Field = (incident, { archived }) => {
  if (archived === undefined || flag(archived) === incident.archived) return null;
  const [old, wanted] = archived ? ['Active', 'Archived'] : ['Archived', 'Active'];
  return { field: 'archive state', old, new: wanted, columns: { archived: flag(archived) } };
};
