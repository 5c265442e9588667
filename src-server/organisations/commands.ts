import type { Insertable } from 'kysely';
import { notFound, refusal } from '../../src-shared/contract/problem.ts';
import { MODULE_NAMES } from '../../src-shared/events/modules.ts';
import { fold } from '../../src-shared/text/fold.ts';
import { recordActivity } from '../activity/activity.ts';
import { addMember } from '../members/commands.ts';
import { createBuiltInRules } from '../rules/built-in.ts';
import { type Command, commandIn, moveTo, type UserCommand } from '../storage/command.ts';
import { applyEdit } from '../storage/edits.ts';
import { flag, newId, type Row } from '../storage/rows.ts';
import type { Schema } from '../storage/schema.ts';
import type { Transaction } from '../storage/store.ts';
import { familyOf, findPlaced, readModules } from './terms.ts';

type Organisation = Row<'organisations'>;
type Founding = Partial<Insertable<Schema['organisations']>> & { name: string };

const YES_OR_NO = new Set(['archived', 'read_mode', 'passive_scans']);

interface NewOrganisation {
  now: number;
  /** Becomes its owner. */
  userId: string;
  name: string;
  isSample?: boolean;
}

/** Creates an organisation with an owner, and gives a command for going on in it. */
export async function createOrganisation(
  tx: Transaction,
  { now, userId, name, isSample = false }: NewOrganisation,
): Promise<UserCommand> {
  const founder = commandIn(tx, { now, userId, orgId: '' });
  const command = await foundOrganisation(founder, { name, is_sample: flag(isSample) });
  await addMember(command, userId, 'owner');
  return command;
}

/** Creates an organisation that has its built-in rules and no members. */
export async function foundOrganisation(by: UserCommand, founding: Founding): Promise<UserCommand> {
  const command = moveTo(by, newId());
  const { sql, now, orgId: id, userId } = command;
  const row = await sql
    .insertInto('organisations')
    .values({
      ...founding,
      id,
      sort_name: fold(founding.name),
      status: founding.status ?? 'other',
      is_sample: founding.is_sample ?? 0,
      last_incident_number: 0,
      revision: 1,
      field_revisions: '{}',
      created_by: userId,
      updated_by: userId,
      created_at: now,
      updated_at: now,
    })
    .returningAll()
    .executeTakeFirstOrThrow();
  await refuseTakenName(command, row, row.name);
  await recordActivity(command, { subject: ['organisation', id], action: 'created' });
  if (by.orgId) {
    const details = { subject: row.name };
    await recordActivity(by, { subject: ['organisation', id], action: 'created', details });
  }
  await createBuiltInRules({ ...command, userId: null });
  await announceOrganisation(command, row);
  return command;
}

/** Changes the command's organisation. */
export async function editOrganisation(
  command: UserCommand,
  basedOn: number | undefined,
  wanted: Partial<Organisation>,
): Promise<void> {
  const { sql, orgId, userId, now } = command;
  const row = (await findPlaced(sql, orgId))?.organisation;
  if (!row) throw notFound('Organisation');
  const deletion = sql
    .selectFrom('deletions')
    .select('id')
    .where('customer_id', 'in', [orgId, row.parent_id ?? orgId]);
  if (await deletion.executeTakeFirst())
    throw refusal('wrong_state', 'This organisation is being deleted.');
  if (wanted.name) await refuseTakenName(command, row, wanted.name);
  const changes = await applyEdit(sql, {
    table: 'organisations',
    row,
    basedOn,
    wanted,
    derived: { sort_name: fold(wanted.name ?? row.name), updated_by: userId, updated_at: now },
    show: await readLabels(command, [row, wanted]),
  });
  if (changes.length === 0) return;
  await recordActivity(
    command,
    ...changes.map(
      (details) => ({ subject: ['organisation', orgId], action: 'changed', details }) as const,
    ),
  );
  await announceOrganisation(command, row);
  if (wanted.mssp_org_id) command.announce('access', null, wanted.mssp_org_id);
}

/** Its subgroups share its terms, and the organisation above it lists it. */
export async function announceOrganisation(command: Command, row: Organisation): Promise<void> {
  const above = row.parent_id ?? row.mssp_org_id;
  for (const id of [...(await familyOf(command.sql, row.id)), ...(above ? [above] : [])]) {
    command.announce('access', null, id);
  }
}

/** Names need only differ among siblings. A check across customers would tell of the others. */
async function refuseTakenName({ sql }: Command, row: Organisation, name: string): Promise<void> {
  const [column, above] = row.parent_id
    ? (['parent_id', row.parent_id] as const)
    : (['mssp_org_id', row.mssp_org_id] as const);
  if (!above) return;
  const sibling = await sql
    .selectFrom('organisations')
    .select('name')
    .where(column, '=', above)
    .where('sort_name', '=', fold(name))
    .where('id', '!=', row.id)
    .executeTakeFirst();
  if (!sibling) return;
  const message = `There is already an organisation called ${sibling.name}.`;
  throw refusal('duplicate', message, { fields: { name: message } });
}

async function readLabels(
  { sql }: Command,
  versions: Partial<Organisation>[],
): Promise<(field: string, value: unknown) => string | undefined> {
  const ids = ['', ...versions.flatMap((it) => [it.region_id ?? '', it.mssp_org_id ?? ''])];
  const named = await sql
    .selectFrom('regions')
    .select(['id', 'name'])
    .where('id', 'in', ids)
    .unionAll(sql.selectFrom('organisations').select(['id', 'name']).where('id', 'in', ids))
    .execute();
  return (field, value) => {
    if (YES_OR_NO.has(field)) return value === 1 ? 'yes' : 'no';
    if (field !== 'modules') return named.find(({ id }) => id === value)?.name;
    if (typeof value !== 'string') return 'all';
    return (
      readModules(value)
        .map((key) => MODULE_NAMES[key])
        .join(', ') || 'none'
    );
  };
}
