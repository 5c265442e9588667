import { fold } from '../../src-shared/text/fold.ts';
import { recordActivity } from '../activity/activity.ts';
import { addMember } from '../members/commands.ts';
import { createBuiltInRules } from '../rules/built-in.ts';
import { commandIn, type UserCommand } from '../storage/command.ts';
import { flag, newId } from '../storage/rows.ts';
import type { Transaction } from '../storage/store.ts';

interface NewOrganisation {
  now: number;
  /** Becomes its owner. */
  userId: string;
  name: string;
  isSample?: boolean;
}

/** Creates an organisation with its built-in rules, and gives a command for going on in it. */
export async function createOrganisation(
  tx: Transaction,
  { now, userId, name, isSample = false }: NewOrganisation,
): Promise<UserCommand> {
  const command = commandIn(tx, { now, userId, orgId: newId() });
  await tx.sql
    .insertInto('organisations')
    .values({
      id: command.orgId,
      name,
      sort_name: fold(name),
      revision: 1,
      field_revisions: '{}',
      created_by: userId,
      updated_at: now,
      status: 'other',
      is_sample: flag(isSample),
      last_incident_number: 0,
      created_at: now,
    })
    .execute();
  await recordActivity(command, { subject: ['organisation', command.orgId], action: 'created' });
  await addMember(command, userId, 'owner');
  await createBuiltInRules(command);
  return command;
}
