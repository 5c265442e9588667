import { z } from 'zod';
import { NewComment } from '../comments/calls.ts';
import { CommentSubject } from '../comments/comment.ts';
import { Id } from '../contract/call.ts';
import { Problem } from '../contract/problem.ts';
import { IncidentEdit } from '../incidents/incident.ts';

const About = z.object({
  org_id: Id,
  subject_id: Id,
  /** What the list of unsent changes calls the record and its customer. */
  label: z.string().max(400),
});

/** A change that can wait for the server. */
export const Write = z.discriminatedUnion('kind', [
  About.extend({
    kind: z.literal('edit'),
    body: IncidentEdit,
    assignee_name: z.string().nullish(),
  }),
  About.extend({
    kind: z.literal('comment'),
    subject_kind: CommentSubject,
    body: NewComment,
  }),
]);
export type Write = z.output<typeof Write>;

export const Unsent = z.object({
  /** Also its idempotency key, which is how it takes effect once however often it is sent. */
  id: Id,
  write: Write,
  made_at: z.number(),
  /** Whether it has had to wait, and so has no window watching for its answer. */
  is_late: z.boolean(),
  /** The revision that this user's own earlier edit gave each field. */
  own_revisions: z.record(z.string(), z.int()),
  /** Why the server refused it. It then stays until the user decides. */
  problem: Problem.nullable(),
  /** The record's revision when the conflict was found. */
  their_revision: z.int().nullable(),
});
export type Unsent = z.output<typeof Unsent>;

/** The fields of an edit that can conflict with someone else's. */
export const fieldsOf = (edit: IncidentEdit): string[] =>
  Object.entries<unknown>(edit).flatMap(([field, value]) =>
    value === undefined || ['revision', 'comment', 'close_reason', 'close_events'].includes(field)
      ? []
      : field,
  );

/** An edit does not conflict with the user's own, which they had in front of them. */
export function revisionFor(edit: IncidentEdit, own: Unsent['own_revisions']): number {
  const known = fieldsOf(edit).map((field) => Math.max(edit.revision, own[field] ?? 0));
  return known.length > 0 ? Math.min(...known) : edit.revision;
}
