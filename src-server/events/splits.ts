import { allows } from '../../src-shared/access/rights.ts';
import { read } from '../../src-shared/contract/permissions.ts';
import { invalidField } from '../../src-shared/contract/problem.ts';
import type { ModuleSplit } from '../../src-shared/events/calls.ts';
import { MODULE_NAMES, type ModuleKey } from '../../src-shared/events/modules.ts';
import { toInstant } from '../../src-shared/time/clock.ts';
import { recordActivity } from '../activity/activity.ts';
import type { Viewer } from '../http/handler.ts';
import type { UserCommand } from '../storage/command.ts';

export async function listSplits({ sql, orgId, rights }: Viewer): Promise<ModuleSplit[]> {
  const rows = await sql
    .selectFrom('module_splits')
    .selectAll()
    .where('org_id', '=', orgId)
    .orderBy('split_at')
    .orderBy('module')
    .execute();
  return rows
    .filter((row) => allows(rights, read(row.module)) || allows(rights, read(row.from_module)))
    .map(({ module, from_module, split_at }) => ({
      module,
      from_module,
      split_at: toInstant(split_at),
    }));
}

/** A day with no time is read as 00:00:00 UTC, whatever the organisation's zone. */
export async function setSplit(
  command: UserCommand,
  module: ModuleKey,
  split: { from_module: ModuleKey; date: string } | null,
): Promise<void> {
  const { sql, orgId: org_id } = command;
  if (split?.from_module === module) {
    throw invalidField('from_module', 'A module cannot be split from itself.');
  }
  const old = await sql
    .deleteFrom('module_splits')
    .where((it) => it.and({ org_id, module }))
    .returningAll()
    .executeTakeFirst();
  const row = split && {
    org_id,
    module,
    from_module: split.from_module,
    split_at: Date.parse(split.date),
  };
  if (row) await sql.insertInto('module_splits').values(row).execute();
  const [before, after] = [old, row].map((it) =>
    it ? `${MODULE_NAMES[it.from_module]}, ${toInstant(it.split_at).slice(0, 10)}` : 'None',
  );
  if (before === after) return;
  await recordActivity(command, {
    subject: ['organisation', org_id],
    action: 'changed',
    details: { field: `split of ${MODULE_NAMES[module]}`, old: before, new: after },
  });
  command.announce('events', null);
}
