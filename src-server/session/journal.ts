import { type NewActivity, recordActivity } from '../activity/activity.ts';
import { membershipsOf } from '../members/queries.ts';
import { type Command, commandIn } from '../storage/command.ts';
import { WORKSPACE_SCOPE } from '../workspace/settings.ts';
import type { World } from '../world.ts';

/** One transaction on an account, which may belong to any number of organisations. */
export type AccountCommand = Pick<Command, 'sql' | 'now' | 'announce'>;

/** An account's commands run one at a time. */
export const onAccount = <Result>(
  { db, clock }: World,
  userId: string,
  work: (command: AccountCommand) => Promise<Result>,
): Promise<Result> =>
  db.write(userId, (tx) =>
    work(commandIn(tx, { now: clock.now(), orgId: WORKSPACE_SCOPE, userId })),
  );

interface Entry extends Omit<NewActivity, 'subject'> {
  /** Who did it, if not the user. Null is Picket itself. */
  by?: string | null;
  /** Keeps the entry to this organisation and its subgroups. */
  within?: string | null;
}

/** An account opens all of a user's organisations, so each of their logs gets the entry. */
export async function recordForUser(
  { sql, now }: Pick<Command, 'sql' | 'now'>,
  userId: string,
  { by = userId, within, ...entry }: Entry,
): Promise<void> {
  for (const { organization } of await membershipsOf(sql, userId)) {
    if (within && within !== organization.id && within !== organization.parent_id) continue;
    const command = { sql, now, userId: by, orgId: organization.id };
    await recordActivity(command, { subject: ['user', userId], ...entry });
  }
}
