import type { ActivityAction, ActivityDetails } from '../../src-shared/activity/activity.ts';
import type { Command } from '../storage/command.ts';
import { insertRows, newId, type Row } from '../storage/rows.ts';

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
