import { invalidField, notFound, refusal } from '../../src-shared/contract/problem.ts';
import {
  MOST_PORTAL_ENTRIES,
  type NewPortalEntry,
  type PortalChanges,
  type PortalEntry,
  PortalFields,
  whyNotUnder,
} from '../../src-shared/portal/entry.ts';
import { type NewActivity, recordActivity } from '../activity/activity.ts';
import type { Command } from '../storage/command.ts';
import { refuseConflicts } from '../storage/edits.ts';
import { announcePortal, readEdit, readPortal, storeEdit } from './edits.ts';

const FIELDS = PortalFields.keyof().options;

function find(entries: PortalEntry[], key: string): PortalEntry {
  const entry = entries.find((it) => it.menu_key === key);
  if (!entry) throw notFound(`Portal entry ${key}`);
  return entry;
}

const shown = (value: unknown): string => (Array.isArray(value) ? value.join(', ') : String(value));

const about = (
  entry: PortalEntry,
  action: NewActivity['action'],
  more: NewActivity['details'] = {},
): NewActivity => ({
  subject: ['portal', entry.menu_key],
  action,
  details: { subject: `${entry.kind} ${entry.name}`, ...more },
});

/** A menu's key also leads to it, so that links made before a new slug go on working. */
function refuseTakenSlug(entries: PortalEntry[], key: string, slug: string): void {
  const holder = entries.find(
    (it) => it.menu_key !== key && (it.slug === slug || it.menu_key === slug),
  );
  if (holder) throw invalidField('slug', `The slug ${slug} already leads to ${holder.name}.`);
}

/** The portal as it now stands in this transaction, which is rolled back if that is misshapen. */
async function checkedPortal({ sql }: Command): Promise<PortalEntry[]> {
  const entries = await readPortal(sql);
  for (const entry of entries) {
    const reason = entry.parent && whyNotUnder(entry, find(entries, entry.parent), entries);
    if (reason) throw invalidField('parent', reason);
  }
  return entries;
}

export async function addEntry(
  command: Command,
  { kind, menu_key, ...fields }: NewPortalEntry,
): Promise<PortalEntry> {
  const entries = await readPortal(command.sql);
  if (entries.length >= MOST_PORTAL_ENTRIES)
    throw refusal('too_large', `The portal holds at most ${MOST_PORTAL_ENTRIES} entries.`);
  const holder = entries.find((it) => it.menu_key === menu_key || it.slug === menu_key);
  if (holder) {
    const message = `The key ${menu_key} belongs to ${holder.name}.`;
    throw refusal('duplicate', message, { fields: { menu_key: message } });
  }
  if ((kind === 'menu') !== (fields.es_index !== undefined))
    throw invalidField('es_index', 'A menu needs an ES index, and nothing else has one.');
  refuseTakenSlug(entries, menu_key, fields.slug);
  await storeEdit(command, menu_key, fields, kind);
  const entry = find(await checkedPortal(command), menu_key);
  await recordActivity(command, about(entry, 'created'));
  return entry;
}

export async function editEntry(
  command: Command,
  key: string,
  { revision, ...asked }: PortalChanges & { revision: number },
): Promise<PortalEntry> {
  const entries = await readPortal(command.sql);
  const before = find(entries, key);
  const changed = FIELDS.filter(
    (field) => field in asked && shown(asked[field]) !== shown(before[field]),
  );
  if (changed.length === 0) return before;

  const fixed = changed.find(
    (field) => before[field] === null || (before.kind === 'portal' && field !== 'children'),
  );
  if (fixed) throw invalidField(fixed, `${before.name} has no ${fixed} to change.`);
  const { changedAt } = await readEdit(command.sql, key);
  refuseConflicts(
    changed
      .filter((field) => (changedAt[field] ?? 0) > revision)
      .map((field) => ({ field, old: shown(before[field]), new: shown(asked[field]) })),
  );

  // A field that is sent unchanged is not stored, so it goes on following the releases.
  const changes: PortalChanges = Object.fromEntries(changed.map((field) => [field, asked[field]]));
  if (changes.slug) refuseTakenSlug(entries, key, changes.slug);
  await storeEdit(command, key, changes);
  for (const child of changes.children ?? []) {
    if (find(entries, child).parent === null)
      throw invalidField('children', 'The portal cannot go inside itself.');
    if (!before.children.includes(child)) await storeEdit(command, child, { parent: key });
  }
  const after = find(await checkedPortal(command), key);
  await recordActivity(
    command,
    ...changed.map((field) =>
      about(after, 'changed', { field, old: shown(before[field]), new: shown(after[field]) }),
    ),
  );
  return after;
}

export async function removeEntry(command: Command, key: string): Promise<void> {
  const entry = find(await readPortal(command.sql), key);
  if (entry.is_built_in) {
    if (!entry.is_edited) return;
    await storeEdit(command, key, null);
    await checkedPortal(command);
    return recordActivity(
      command,
      about(entry, 'changed', { field: 'settings', old: 'edited', new: 'defaults' }),
    );
  }
  if (entry.children.length > 0)
    throw refusal('wrong_state', `Move what ${entry.name} holds somewhere else first.`);
  await command.sql.deleteFrom('portal_edits').where('menu_key', '=', key).execute();
  await recordActivity(command, about(entry, 'removed'));
  announcePortal(command);
}
