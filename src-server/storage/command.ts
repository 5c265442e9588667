import type { ChangeKind } from '../../src-shared/changes/calls.ts';
import type { World } from '../world.ts';
import type { Sql, Transaction } from './store.ts';

/** What a command gets: one transaction in one organisation, and who is acting. */
export interface Command<UserId extends string | null = string | null> {
  sql: Sql;
  now: number;
  orgId: string;
  /** Null when Picket itself acts. */
  userId: UserId;
  announce: (kind: ChangeKind, id: string | null) => void;
}

export type UserCommand = Command<string>;

export function commandIn<UserId extends string | null>(
  tx: Transaction,
  who: Pick<Command<UserId>, 'now' | 'orgId' | 'userId'>,
): Command<UserId> {
  const announce: Command['announce'] = (kind, id) => tx.announce({ org_id: who.orgId, kind, id });
  return { now: who.now, orgId: who.orgId, userId: who.userId, sql: tx.sql, announce };
}

/** Runs a command. An organisation's commands run one at a time. */
export function runCommand<UserId extends string | null, Result>(
  { db, clock }: Pick<World, 'db' | 'clock'>,
  { orgId, userId }: { orgId: string; userId: UserId },
  work: (command: Command<UserId>) => Promise<Result>,
): Promise<Result> {
  return db.write(orgId, (tx) => work(commandIn(tx, { orgId, userId, now: clock.now() })));
}
