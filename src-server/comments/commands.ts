import type { Colleague } from '../../src-shared/comments/calls.ts';
import { type CommentSubject, hasTimeline } from '../../src-shared/comments/comment.ts';
import { mentionedIn } from '../../src-shared/comments/mentions.ts';
import { invalidField, notFound, refusal } from '../../src-shared/contract/problem.ts';
import { recordActivity } from '../activity/activity.ts';
import { notify } from '../notifications/notify.ts';
import type { UserCommand } from '../storage/command.ts';
import { flag, inGroupsOf, insertRows, newId, readJson, type Row, Texts } from '../storage/rows.ts';
import { readableComments } from './reading.ts';
import { readColleagues, type Standing, standingOf } from './staff.ts';

type Comment = Row<'comments'>;

/** Puts the same comment on each record, which the caller has found and may change. */
export async function addComments(
  command: UserCommand,
  kind: CommentSubject,
  subjectIds: string[],
  body: string,
  options: { internal?: boolean | undefined } = {},
): Promise<string[]> {
  if (subjectIds.length === 0) return [];
  const { sql, orgId, userId, now } = command;
  const standing = await standingOf(command, command.scope);
  const { internal = standing.isServingCustomer } = options;
  if (internal && !standing.staff) {
    throw invalidField('internal', "Only the provider's and the MSSP's staff can write these.");
  }
  const mentioned = await findMentioned(command, standing, body, internal);
  const mentions = JSON.stringify(mentioned.map(({ name }) => name));
  const comments = subjectIds.map((subject_id): Comment => ({
    id: newId(),
    org_id: orgId,
    subject_kind: kind,
    subject_id,
    author_id: userId,
    body,
    internal: flag(internal),
    mssp_org_id: internal ? standing.msspId : null,
    mentions,
    revision: 1,
    created_at: now,
    edited_at: null,
    deleted_at: null,
  }));
  await insertRows(sql, 'comments', comments);
  for (const group of inGroupsOf(500, comments)) {
    await recordActivity(
      command,
      ...group.map(
        ({ id, subject_id }) =>
          ({ subject: [kind, subject_id], action: 'commented', commentId: id }) as const,
      ),
    );
    await showChange(command, group);
  }
  await tellMentioned(command, comments, mentioned);
  return comments.map(({ id }) => id);
}

/** One that the user may not read is not found, exactly as if there were none. */
export async function findComment(
  command: UserCommand,
  subjectId: string,
  id: string,
): Promise<Comment> {
  const { staff } = await standingOf(command, command.scope);
  return readableComments(command.sql, staff ?? 'customer')
    .selectAll()
    .where('id', '=', id)
    .where('subject_id', '=', subjectId)
    .where('deleted_at', 'is', null)
    .executeTakeFirstOrThrow(() => notFound('Comment'));
}

export async function editComment(
  command: UserCommand,
  comment: Comment,
  { comment: body, revision }: { comment: string; revision: number },
): Promise<void> {
  if (comment.author_id !== command.userId)
    throw refusal('forbidden', 'Only its author can edit a comment.');
  if (body === comment.body) return;
  refuseStale(comment, revision, body);
  const standing = await standingOf(command, command.scope);
  const mentioned = await findMentioned(command, standing, body, comment.internal === 1);
  const mentions = JSON.stringify(mentioned.map(({ name }) => name));
  await command.sql
    .updateTable('comments')
    .set({ body, mentions, revision: comment.revision + 1, edited_at: command.now })
    .where('id', '=', comment.id)
    .execute();
  await recordActivity(command, {
    subject: [comment.subject_kind, comment.subject_id],
    action: 'changed',
    details: { field: 'comment', old: comment.body, new: body },
    commentId: comment.id,
  });
  await showChange(command, [comment]);
  const toldBefore = readJson(Texts, comment.mentions);
  const newcomers = mentioned.filter(({ name }) => !toldBefore.includes(name));
  await tellMentioned(command, [comment], newcomers);
}

/** Its text, earlier versions and files go for good. Who wrote, changed and deleted it stays. */
export async function deleteComment(
  command: UserCommand,
  comment: Comment,
  revision = comment.revision,
): Promise<void> {
  const { sql, now } = command;
  const { id } = comment;
  refuseStale(comment, revision, null);
  await sql
    .updateTable('comments')
    .set({ body: '', mentions: '[]', revision: comment.revision + 1, deleted_at: now })
    .where('id', '=', id)
    .execute();
  await sql.deleteFrom('attachments').where('comment_id', '=', id).execute();
  await sql
    .updateTable('activities')
    .set({ details: JSON.stringify({ field: 'comment' }) })
    .where('comment_id', '=', id)
    .where('action', '=', 'changed')
    .execute();
  await recordActivity(command, {
    subject: [comment.subject_kind, comment.subject_id],
    action: 'removed',
    details: { field: 'comment' },
    commentId: id,
  });
  await showChange(command, [comment]);
}

function refuseStale(comment: Comment, revision: number, yours: string | null): void {
  if (revision === comment.revision) return;
  throw refusal('conflict', 'This comment has been edited since you opened it.', {
    conflicts: [{ field: 'comment', yours, theirs: comment.body }],
  });
}

/** An internal comment leaves its record as it was, since customers see when that last changed. */
async function showChange({ sql, now, announce }: UserCommand, alike: Comment[]): Promise<void> {
  const [first] = alike;
  if (!first) return;
  const kind = first.subject_kind;
  const ids = alike.map(({ subject_id }) => subject_id);
  if (!first.internal && !hasTimeline(kind))
    await sql.updateTable(`${kind}s`).set({ updated_at: now }).where('id', 'in', ids).execute();
  for (const id of ids) announce(first.internal ? 'internal-comments' : `${kind}s`, id);
}

async function findMentioned(
  { sql, orgId }: UserCommand,
  author: Standing,
  body: string,
  internal: boolean,
): Promise<Colleague[]> {
  if (!body.includes('@')) return [];
  const mentioned = mentionedIn(body, await readColleagues(sql, orgId, author));
  return mentioned.filter(({ is_staff }) => is_staff || !internal);
}

const tellMentioned = (
  command: UserCommand,
  comments: Comment[],
  people: Colleague[],
): Promise<void> =>
  notify(
    command,
    people.flatMap((person) =>
      comments.map(({ id, subject_kind, subject_id }) => ({
        userId: person.id,
        kind: 'mentioned' as const,
        commentId: id,
        [`${subject_kind}Id`]: subject_id,
      })),
    ),
  );
