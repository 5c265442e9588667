import { WHOLE_SERVER } from '../../src-shared/changes/calls.ts';
import { DONE } from '../../src-shared/contract/call.ts';
import type { notificationCalls } from '../../src-shared/notifications/calls.ts';
import type { Handlers } from '../http/handler.ts';
import { readInbox } from './inbox.ts';
import { presentInbox } from './present.ts';

export const notificationHandlers: Handlers<typeof notificationCalls> = {
  listNotifications: async (context) => ({
    items: await presentInbox(context.sql, await readInbox(context)),
  }),

  async markNotificationsRead(context, { body: { ids } }) {
    const user_id = context.actor.user.id;
    const reads = (await readInbox(context))
      .filter(({ first }) => ids?.includes(first.id) ?? true)
      .flatMap(({ rows }) => rows.filter((row) => row.total_read !== row.total))
      .map(({ id, total }) => ({ notification_id: id, user_id, total }));
    if (reads.length === 0) return DONE;
    await context.world.db.write(user_id, async (tx) => {
      await tx.sql
        .insertInto('notification_reads')
        .values(reads)
        .onConflict((clash) =>
          clash
            .columns(['notification_id', 'user_id'])
            .doUpdateSet((it) => ({ total: it.ref('excluded.total') })),
        )
        .execute();
      tx.announce({ org_id: WHOLE_SERVER, kind: 'notifications', id: user_id });
    });
    return DONE;
  },
};
