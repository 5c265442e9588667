import {
  type ActivityAction,
  ActivityDetails,
  type ActivityEntry,
} from '../../src-shared/activity/activity.ts';
import type { Page, Paging } from '../../src-shared/contract/lists.ts';

import { toInstant } from '../../src-shared/time/clock.ts';
import type { OrgContext } from '../http/handler.ts';
import { readUserNames } from '../members/queries.ts';
import type { Command } from '../storage/command.ts';
import { readPage } from '../storage/queries.ts';
import { insertRows, newId, readJson, type Row } from '../storage/rows.ts';

export interface NewActivity {
  subject: readonly [kind: Row<'activities'>['subject_kind'], id: string];
  action: ActivityAction;
  details?: ActivityDetails;
  commentId?: string;
}

/** Writes to the activity log, in the transaction of the change that it records. */
export function recordActivity(
  { sql, orgId, userId, now }: Pick<Command, 'sql' | 'orgId' | 'userId' | 'now'>,
  ...entries: NewActivity[]
): Promise<void> {
  const rows = entries.map(({ subject: [kind, id], action, details = {}, commentId }) => ({
    id: newId(),
    org_id: orgId,
    subject_kind: kind,
    subject_id: id,
    action,
    user_id: userId,
    details: JSON.stringify(details),
    comment_id: commentId ?? null,
    created_at: now,
  }));
  return insertRows(sql, 'activities', rows);
}

export function listActivity(
  { sql, orgId, access }: Pick<OrgContext, 'sql' | 'orgId' | 'access'>,
  subjectId: string,
  paging: Paging,
): Promise<Page<ActivityEntry>> {
  const query = sql
    .selectFrom('activities')
    .leftJoin('comments', 'comments.id', 'activities.comment_id')
    .selectAll('activities')
    .select('comments.body')
    .where('activities.subject_id', '=', subjectId)
    .where('activities.org_id', '=', orgId)
    // A partner sees what Picket did, and not what the members said or did.
    .$if(access.via === 'partner', (all) => all.where('user_id', 'is', null))
    .orderBy('activities.created_at', 'desc')
    .orderBy('activities.id', 'desc');
  return readPage(query, paging, async (rows) => {
    const nameOf = await readUserNames(
      sql,
      rows.map((row) => row.user_id),
    );
    return rows.map((row) => ({
      id: row.id,
      action: row.action,
      activity_identifier: row.subject_id,
      user_id: row.user_id,
      user_name: nameOf(row.user_id),
      details: readJson(ActivityDetails, row.details),
      comment: row.body,
      created_at: toInstant(row.created_at),
    }));
  });
}
