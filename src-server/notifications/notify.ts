import { CommentSubject } from '../../src-shared/comments/comment.ts';
import type { ModuleKey } from '../../src-shared/events/modules.ts';
import {
  MOST_TOLD_SINGLY,
  NOTIFICATION_DAYS,
  type NotificationKind,
} from '../../src-shared/notifications/notification.ts';
import { DAY, SECOND } from '../../src-shared/time/clock.ts';
import type { Command } from '../storage/command.ts';
import { inGroupsOf, insertRows, newId, type Row } from '../storage/rows.ts';
import type { Sql } from '../storage/store.ts';

/** Notifications of one kind that follow each other this closely are one flood. */
export const FLOOD_GAP = 30 * SECOND;

export interface NewNotification {
  /** Null tells everyone who works in the organisation. */
  userId: string | null;
  kind: NotificationKind;
  incidentId?: string;
  eventId?: string;
  takedownId?: string;
  purchaseId?: string;
  /** The record's, which is looked up when left out. */
  module?: ModuleKey;
  commentId?: string;
}

type Stored = Row<'notifications'>;

const kindOf = (it: NewNotification): CommentSubject | null =>
  CommentSubject.options.find((kind) => it[`${kind}Id`]) ?? null;
const idOf = (it: NewNotification): string | null =>
  it.incidentId ?? it.eventId ?? it.takedownId ?? it.purchaseId ?? null;

/**
 * Tells people of something, but never of what they did themselves. It takes a few statements
 * however many there are. Whether someone may know is decided when they read it.
 */
export async function notify(command: Command, notifications: NewNotification[]): Promise<void> {
  const { sql, orgId, userId, now } = command;
  const wanted = notifications.filter((it) => it.userId === null || it.userId !== userId);
  if (wanted.length === 0) return;
  const modules = await readModules(sql, wanted);
  const rowOf = (it: NewNotification): Stored => ({
    id: '',
    org_id: orgId,
    user_id: it.userId,
    kind: it.kind,
    actor_id: userId,
    module: it.module ?? modules.get(idOf(it) ?? '') ?? null,
    subject_kind: kindOf(it),
    subject_id: idOf(it),
    comment_id: it.commentId ?? null,
    total: 1,
    created_at: now,
    updated_at: now,
  });
  const groups = [...Map.groupBy(wanted.map(rowOf), (it) => `${it.user_id} ${it.kind}`).values()];
  const few = groups.filter(({ length }) => length <= MOST_TOLD_SINGLY).flat();
  const many = groups.filter(({ length }) => length > MOST_TOLD_SINGLY).flat();
  await insertRows(
    sql,
    'notifications',
    few.map((row) => ({ ...row, id: newId() })),
  );
  if (many.length > 0) await addToFloods(command, many);
  for (const id of new Set(wanted.map((it) => it.userId))) command.announce('notifications', id);
}

/** For incidents that have just been opened, or whose priority has just changed. */
export const notifyOfP0s = (
  command: Command,
  incidents: Pick<Row<'incidents'>, 'id' | 'module' | 'priority'>[],
): Promise<void> =>
  notify(
    command,
    incidents
      .filter(({ priority }) => priority === 0)
      .map(({ id, module }) => ({ userId: null, kind: 'p0', incidentId: id, module })),
  );

async function readModules(sql: Sql, wanted: NewNotification[]): Promise<Map<string, ModuleKey>> {
  const modules = new Map<string, ModuleKey>();
  for (const kind of CommentSubject.options) {
    const unknown = new Set(wanted.flatMap((it) => (it.module ? [] : (it[`${kind}Id`] ?? []))));
    for (const ids of inGroupsOf(2000, [...unknown])) {
      const query = sql.selectFrom(`${kind}s`).select(['id', 'module']).where('id', 'in', ids);
      for (const { id, module } of await query.execute()) modules.set(id, module);
    }
  }
  return modules;
}

/** A flood has a row for each module, so that its total holds only what its reader may see. */
const floodKey = (row: Stored): string =>
  [row.user_id, row.kind, row.actor_id, row.subject_kind, row.module].join();

async function addToFloods({ sql, orgId, now }: Command, rows: Stored[]): Promise<void> {
  const recent = await sql
    .selectFrom('notifications')
    .selectAll()
    .where('org_id', '=', orgId)
    .where('updated_at', '>', now - FLOOD_GAP)
    .where('subject_id', 'is', null)
    .where('comment_id', 'is', null)
    .execute();
  const running = new Map(recent.map((row) => [floodKey(row), row]));
  const floods = [...Map.groupBy(rows, floodKey)].flatMap(([key, { 0: first, length }]) => {
    if (!first) return [];
    const flood = running.get(key) ?? { ...first, id: newId(), subject_id: null, total: 0 };
    return { ...flood, total: flood.total + length, updated_at: now };
  });
  for (const group of inGroupsOf(200, floods)) {
    await sql
      .insertInto('notifications')
      .values(group)
      .onConflict((clash) =>
        clash
          .column('id')
          .doUpdateSet((it) => ({ total: it.ref('excluded.total'), updated_at: now })),
      )
      .execute();
  }
}

export async function sweepNotifications(sql: Sql, now: number): Promise<void> {
  const oldest = now - NOTIFICATION_DAYS * DAY;
  await sql.deleteFrom('notifications').where('updated_at', '<', oldest).execute();
}
