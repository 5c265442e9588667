import { invalidField, type Refusal, refusal } from '../../src-shared/contract/problem.ts';
import { VIP_MODULES } from '../../src-shared/events/attributes.ts';
import { type EventChange, MOST_TAGS } from '../../src-shared/events/change.ts';
import { CREDENTIAL_STATUS_NAMES, holdsCredentials } from '../../src-shared/events/credentials.ts';
import { Attributes } from '../../src-shared/events/event.ts';
import { MAGNITUDE_NAMES } from '../../src-shared/events/magnitude.ts';
import { MODULE_NAMES } from '../../src-shared/events/modules.ts';
import { isClosed, STATUSES, statusLabel } from '../../src-shared/incidents/lifecycle.ts';
import type { TagTree } from '../../src-shared/tags/tree.ts';
import { flag, readJson, type Row, Texts } from '../storage/rows.ts';
import { searchTextOf } from './commands.ts';

type Event = Row<'events'>;

export interface Change extends EventChange {
  /** The revision that its author saw. A field that has changed since is a conflict. */
  revision?: number;
  /** For an undo, which may go any way. It brings back the time of the closing too. */
  restores?: { closed_at: number | null };
}

/** One field that a change alters, with both values as people read them. */
export interface FieldChange {
  field: string;
  old: string;
  new: string;
  columns: Partial<Event>;
  /** Where it can conflict. Tags are added and removed, and a mark has only two values. */
  stamp?: `${'status' | 'magnitude' | 'assignee' | 'credential_status'}_revision`;
  undo: EventChange;
  /** Why the change is not allowed, if it is not. A conflict is reported ahead of this. */
  objection?: Refusal | undefined;
}

export interface Surroundings {
  now: number;
  tags: TagTree;
  nameOf: (userId: string | null) => string | null;
  mayBeAssigned: (userId: string, event: Event) => boolean;
}

type Field = (event: Event, change: Change, around: Surroundings) => FieldChange | null;

const status: Field = (event, change, { now }) => {
  const wanted = change.status;
  if (!wanted) return null;
  const reason = isClosed(wanted) ? (change.close_reason ?? 'resolved') : null;
  if (wanted === event.status && reason === event.close_reason) return null;
  const old = statusLabel(event.status, event.close_reason);
  const label = statusLabel(wanted, reason);
  const closed_at = reason && (change.restores?.closed_at ?? event.closed_at ?? now);
  return {
    field: 'status',
    old,
    new: label,
    columns: { status: wanted, close_reason: reason, closed_at },
    stamp: 'status_revision',
    undo: { status: event.status, close_reason: event.close_reason ?? undefined },
    objection: STATUSES[event.status].next.includes(wanted)
      ? undefined
      : refusal('wrong_state', `An event that is ${old} cannot become ${label}.`),
  };
};

const magnitude: Field = (event, { magnitude: wanted }, { now }) => {
  if (!wanted || wanted === event.magnitude) return null;
  return {
    field: 'magnitude',
    old: MAGNITUDE_NAMES[event.magnitude],
    new: MAGNITUDE_NAMES[wanted],
    columns: { magnitude: wanted, classified_at: wanted === 'unclassified' ? null : now },
    stamp: 'magnitude_revision',
    undo: { magnitude: event.magnitude },
  };
};

const assignee: Field = (event, { assignee: wanted }, { nameOf, mayBeAssigned }) => {
  if (wanted === undefined || wanted === event.assignee_id) return null;
  // Thrown, because a conflict would name someone who may be a stranger here.
  if (wanted && !mayBeAssigned(wanted, event)) {
    throw invalidField('assignee', 'The assignee must be a member who can change events.');
  }
  return {
    field: 'assignee',
    old: nameOf(event.assignee_id) ?? 'Unassigned',
    new: nameOf(wanted) ?? 'Unassigned',
    columns: { assignee_id: wanted },
    stamp: 'assignee_revision',
    undo: { assignee: event.assignee_id },
  };
};

const tags: Field = (event, { add_tags, remove_tags }, { tags: tree }) => {
  if (!add_tags && !remove_tags) return null;
  const old = readJson(Texts, event.tags);
  const all = tree.retag(old, add_tags, remove_tags);
  const added = all.filter((tag) => !old.includes(tag));
  const removed = old.filter((tag) => !all.includes(tag));
  if (added.length + removed.length === 0) return null;
  const fault =
    all.length > MOST_TAGS
      ? `An event takes at most ${MOST_TAGS} tags.`
      : added.map((tag) => tree.whyNotOffered(tag, event.module)).find(Boolean);
  const search_text = searchTextOf({
    ...event,
    tags: all,
    aliases: event.aliases.split(' ').filter(Boolean),
    cves: readJson(Texts, event.cves),
    attributes: readJson(Attributes, event.attributes),
  });
  return {
    field: 'tags',
    old: old.join(', ') || 'None',
    new: all.join(', ') || 'None',
    columns: { tags: JSON.stringify(all), search_text, tags_revision: event.revision + 1 },
    undo: { add_tags: removed, remove_tags: added },
    objection: fault ? invalidField('add_tags', fault) : undefined,
  };
};

const flagged: Field = (event, { flagged: wanted }) => {
  if (wanted === undefined || flag(wanted) === event.flagged) return null;
  const [old, label] = wanted ? ['Unflagged', 'Flagged'] : ['Flagged', 'Unflagged'];
  const columns = { flagged: flag(wanted) };
  return { field: 'report flag', old, new: label, columns, undo: { flagged: !wanted } };
};

const notIn = (event: Event, field: string, what: string): Refusal =>
  invalidField(field, `Events in ${MODULE_NAMES[event.module]} have no ${what}.`);

const vip: Field = (event, change) => {
  const isImplied =
    change.credential_status === 'contains-vip-email' && !change.restores ? true : undefined;
  const wanted = change.vip ?? isImplied;
  if (wanted === undefined || flag(wanted) === event.vip) return null;
  const [old, label] = wanted ? ['Not VIP', 'VIP'] : ['VIP', 'Not VIP'];
  return {
    field: 'VIP mark',
    old,
    new: label,
    columns: { vip: flag(wanted) },
    undo: { vip: !wanted },
    objection: VIP_MODULES.includes(event.module) ? undefined : notIn(event, 'vip', 'VIP mark'),
  };
};

const credential: Field = (event, { credential_status: wanted }) => {
  if (!wanted || wanted === event.credential_status) return null;
  const old = event.credential_status ?? 'not-validated';
  return {
    field: 'credential status',
    old: CREDENTIAL_STATUS_NAMES[old],
    new: CREDENTIAL_STATUS_NAMES[wanted],
    columns: { credential_status: wanted },
    stamp: 'credential_status_revision',
    undo: { credential_status: old },
    objection: holdsCredentials(event.module)
      ? undefined
      : notIn(event, 'credential_status', 'credential status'),
  };
};

export const fieldChanges = (event: Event, change: Change, around: Surroundings): FieldChange[] =>
  [status, magnitude, assignee, tags, flagged, credential, vip]
    .map((field) => field(event, change, around))
    .filter((found) => found !== null);
