import { recordActivity } from '../activity/activity.ts';
import type { UserCommand } from '../storage/command.ts';
import { inGroupsOf, insertRows, newId } from '../storage/rows.ts';

const TABLES = { incident: 'incidents', event: 'events' } as const;

/** Puts the same comment on each record, which the caller has found and may change. */
export async function addComments(
  command: UserCommand,
  kind: keyof typeof TABLES,
  subjectIds: string[],
  body: string,
): Promise<string[]> {
  const { sql, orgId, userId, now } = command;
  const comments = subjectIds.map((subject_id) => ({
    id: newId(),
    org_id: orgId,
    subject_id,
    subject_kind: kind,
    author_id: userId,
    body,
    internal: 0 as const,
    mentions: '[]',
    revision: 1,
    created_at: now,
    edited_at: null,
    deleted_at: null,
  }));
  await insertRows(sql, 'comments', comments);
  for (const group of inGroupsOf(500, comments)) {
    const ids = group.map(({ subject_id }) => subject_id);
    await sql.updateTable(TABLES[kind]).set({ updated_at: now }).where('id', 'in', ids).execute();
    await recordActivity(
      command,
      ...group.map(
        ({ id, subject_id }) =>
          ({ subject: [kind, subject_id], action: 'commented', commentId: id }) as const,
      ),
    );
  }
  for (const id of subjectIds) command.announce(TABLES[kind], id);
  return comments.map(({ id }) => id);
}
