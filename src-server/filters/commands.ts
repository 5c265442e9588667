import { allows, requireRight } from '../../src-shared/access/rights.ts';
import { read, write } from '../../src-shared/contract/permissions.ts';
import { invalidField, refusal } from '../../src-shared/contract/problem.ts';
import type { FilterEdit, NewFilter } from '../../src-shared/filters/calls.ts';
import { fold } from '../../src-shared/text/fold.ts';
import { type NewActivity, recordActivity } from '../activity/activity.ts';
import { readQuery } from '../query/prepare.ts';
import type { UserCommand } from '../storage/command.ts';
import { applyEdit } from '../storage/edits.ts';
import { flag, newId, optionalFlag, type Row } from '../storage/rows.ts';
import { findFilter, visibleFilters } from './queries.ts';

type Filter = Row<'saved_filters'>;

export async function saveFilter(command: UserCommand, filter: NewFilter): Promise<string> {
  const { name, subject, menu_key, query, shared } = filter;
  requireRight(command, read(subject));
  if (menu_key) requireRight(command, read(menu_key));
  if (menu_key && subject !== 'events') {
    throw invalidField(
      'menu_key',
      'Only events have a page for each module. Put module: in the query.',
    );
  }
  readQuery(query, subject);
  const row: Filter = {
    id: newId(),
    org_id: command.orgId,
    name,
    sort_name: fold(name),
    subject,
    module: menu_key,
    query,
    shared: flag(shared),
    user_id: command.userId,
    revision: 1,
    field_revisions: '{}',
    updated_at: command.now,
  };
  await refuseNamesake(command, row);
  await command.sql.insertInto('saved_filters').values(row).execute();
  await tell(command, row, { action: 'created' });
  return row.id;
}

export async function editFilter(
  command: UserCommand,
  id: string,
  edit: FilterEdit,
): Promise<void> {
  const row = await findOwn(command, id);
  const { name, query, revision } = edit;
  if (query) readQuery(query, row.subject);
  if (edit.shared === false && row.user_id !== command.userId) {
    throw invalidField('shared', 'Only its author can stop sharing a filter.');
  }
  const sort_name = fold(name ?? row.name);
  if (sort_name !== row.sort_name) await refuseNamesake(command, { ...row, sort_name });
  const shared = optionalFlag(edit.shared);
  const changes = await applyEdit(command.sql, {
    table: 'saved_filters',
    row,
    basedOn: revision,
    wanted: { name, query, shared },
    derived: { sort_name, updated_at: command.now },
    show: (field, value) => (field === 'shared' ? (value ? 'yes' : 'no') : undefined),
  });
  const isShown = flag(row.shared === 1 || shared === 1);
  for (const details of changes)
    await tell(command, { ...row, shared: isShown }, { action: 'changed', details });
}

export async function deleteFilter(command: UserCommand, id: string): Promise<void> {
  const row = await findOwn(command, id);
  await command.sql.deleteFrom('saved_filters').where('id', '=', id).execute();
  await tell(command, row, { action: 'removed' });
}

async function findOwn(command: UserCommand, id: string): Promise<Filter> {
  const row = await findFilter(command, id);
  if (row.user_id === command.userId || allows(command.rights, write('organisation'))) return row;
  throw refusal('forbidden', 'Only its author or an admin can change a saved filter.');
}

async function refuseNamesake(command: UserCommand, { subject, sort_name }: Filter): Promise<void> {
  const other = await visibleFilters(command)
    .where('subject', '=', subject)
    .where('sort_name', '=', sort_name)
    .executeTakeFirst();
  if (!other) return;
  const message = `There is already a filter called "${other.name}".`;
  throw refusal('duplicate', message, { fields: { name: message } });
}

/** The log says that someone worked on a filter of their own, and not what it is. */
async function tell(
  command: UserCommand,
  row: Filter,
  { action, details }: Pick<NewActivity, 'action' | 'details'>,
): Promise<void> {
  const told = row.shared && !row.module ? { subject: row.name, ...details } : {};
  await recordActivity(command, { subject: ['filter', row.id], action, details: told });
  command.announce('filters', row.id);
}
