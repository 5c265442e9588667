import { z } from 'zod';
import { WHOLE_SERVER } from '../../src-shared/changes/calls.ts';
import { PortalChanges, type PortalEntry, type PortalKind } from '../../src-shared/portal/entry.ts';
import { resolvePortal } from '../../src-shared/portal/resolve.ts';
import type { Command } from '../storage/command.ts';
import { readJson } from '../storage/rows.ts';
import type { Sql } from '../storage/store.ts';

const Revisions = z.record(z.string(), z.int());

export async function readPortal(sql: Sql): Promise<PortalEntry[]> {
  const rows = await sql
    .selectFrom('portal_edits')
    .selectAll()
    .orderBy('created_at')
    .orderBy('menu_key')
    .execute();
  return resolvePortal(
    rows.map((row) => ({ ...row, changes: readJson(PortalChanges, row.changes) })),
  );
}

interface Stored {
  changes: PortalChanges;
  revision: number;
  /** The revision at which each field last changed. */
  changedAt: Record<string, number>;
}

export async function readEdit(sql: Sql, key: string): Promise<Stored> {
  const row = await sql
    .selectFrom('portal_edits')
    .selectAll()
    .where('menu_key', '=', key)
    .executeTakeFirst();
  return {
    changes: readJson(PortalChanges, row?.changes ?? '{}'),
    revision: row?.revision ?? 0,
    changedAt: readJson(Revisions, row?.field_revisions ?? '{}'),
  };
}

/** Adds to an entry's stored changes or, given null, drops them all. Every window hears of it. */
export async function storeEdit(
  command: Command,
  menu_key: string,
  changes: PortalChanges | null,
  kind: PortalKind | null = null,
): Promise<void> {
  const stored = await readEdit(command.sql, menu_key);
  const revision = stored.revision + 1;
  const touched = Object.keys(changes ?? stored.changes).map((field) => [field, revision]);
  const values = {
    revision,
    changes: JSON.stringify(changes ? { ...stored.changes, ...changes } : {}),
    field_revisions: JSON.stringify({ ...stored.changedAt, ...Object.fromEntries(touched) }),
  };
  await command.sql
    .insertInto('portal_edits')
    .values({ ...values, menu_key, kind, created_at: command.now })
    .onConflict((conflict) => conflict.column('menu_key').doUpdateSet(values))
    .execute();
  announcePortal(command);
}

export const announcePortal = (command: Command): void =>
  command.announce('access', null, WHOLE_SERVER);
