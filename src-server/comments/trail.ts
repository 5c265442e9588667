import { ActivityDetails } from '../../src-shared/activity/activity.ts';
import type { TrailEntry } from '../../src-shared/comments/calls.ts';
import type { CommentFacts } from '../../src-shared/comments/comment.ts';
import type { Page, Paging } from '../../src-shared/contract/lists.ts';
import { toInstant, toOptionalInstant } from '../../src-shared/time/clock.ts';
import type { OrgContext } from '../http/handler.ts';
import { readUserNames } from '../members/queries.ts';
import { readPage } from '../storage/queries.ts';
import { readJson, type Row, Texts } from '../storage/rows.ts';
import type { Sql } from '../storage/store.ts';
import { type Audience, audienceOf, readableActivity, readableComments } from './reading.ts';

/** The history of a record that the caller has found. */
export async function listTrail(
  context: Omit<OrgContext, 'command'>,
  subjectId: string,
  paging: Paging,
  onlyComments = false,
): Promise<Page<TrailEntry>> {
  const audience = await audienceOf(context);
  const query = readableActivity(context.sql, audience)
    .selectAll()
    .where('subject_id', '=', subjectId)
    .where('org_id', '=', context.orgId)
    .$if(onlyComments, (it) => it.where('comment_id', 'is not', null))
    .orderBy('created_at', 'desc')
    .orderBy('id', 'desc');
  return readPage(query, paging, (rows) => presentTrail(context.sql, audience, rows));
}

export async function presentTrail(
  sql: Sql,
  audience: Audience,
  rows: Row<'activities'>[],
): Promise<TrailEntry[]> {
  const [nameOf, comments] = await Promise.all([
    readUserNames(
      sql,
      rows.map((row) => row.user_id),
    ),
    readComments(
      sql,
      audience,
      rows.flatMap((row) => row.comment_id ?? []),
    ),
  ]);
  return rows.map((row) => {
    const comment = comments.get(row.comment_id);
    return {
      id: row.id,
      action: row.action,
      activity_identifier: row.subject_id,
      user_id: row.user_id,
      user_name: nameOf(row.user_id),
      details: readJson(ActivityDetails, row.details),
      comment: (row.action === 'commented' && comment?.body) || null,
      comment_facts: comment?.facts ?? null,
      created_at: toInstant(row.created_at),
    };
  });
}

async function readComments(
  sql: Sql,
  audience: Audience,
  ids: string[],
): Promise<Map<string | null, { body: string; facts: CommentFacts }>> {
  if (ids.length === 0) return new Map();
  const [comments, files] = await Promise.all([
    readableComments(sql, audience).selectAll().where('id', 'in', ids).execute(),
    sql
      .selectFrom('attachments')
      .selectAll()
      .where('comment_id', 'in', ids)
      .orderBy('id')
      .execute(),
  ]);
  const filesOf = Map.groupBy(files, (file) => file.comment_id);
  const factsOf = (row: Row<'comments'>): CommentFacts => ({
    id: row.id,
    internal: row.internal === 1,
    mentions: readJson(Texts, row.mentions),
    attachments: (filesOf.get(row.id) ?? []).map(({ id, name, size }) => ({ id, name, size })),
    revision: row.revision,
    edited_at: toOptionalInstant(row.edited_at),
    deleted_at: toOptionalInstant(row.deleted_at),
  });
  return new Map(comments.map((row) => [row.id, { body: row.body, facts: factsOf(row) }]));
}
