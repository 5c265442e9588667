import { isDeepStrictEqual } from 'node:util';
import { requireRight } from '../../src-shared/access/rights.ts';
import { write } from '../../src-shared/contract/permissions.ts';
import { invalidField, refusal } from '../../src-shared/contract/problem.ts';
import type { RuleEdit } from '../../src-shared/rules/calls.ts';
import type { RuleDefinition } from '../../src-shared/rules/rule.ts';
import { recordActivity } from '../activity/activity.ts';
import type { Command, UserCommand } from '../storage/command.ts';
import { flag, newId } from '../storage/rows.ts';
import { getRule } from './queries.ts';

const LOCKED_WHEN_BUILT_IN = ['title', 'description', 'menu_key', 'query'] as const;

export async function insertRule(
  command: Command,
  origin: 'built-in' | 'custom',
  definition: RuleDefinition,
): Promise<string> {
  if (origin === 'custom') requireRight(command, write(definition.menu_key));
  const id = newId();
  const { orgId: org_id, userId: created_by } = command;
  await command.sql
    .insertInto('rules')
    .values({ id, org_id, created_by, version: 1, is_built_in: flag(origin === 'built-in') })
    .execute();
  await insertVersion(command, id, 1, definition);
  return id;
}

/** A version never changes, so an incident can always show the rule exactly as it was made by. */
export async function editRule(command: UserCommand, id: string, edit: RuleEdit): Promise<void> {
  const rule = await getRule(command, id);
  requireRight(command, write(rule.menu_key));
  requireRight(command, write(edit.menu_key));
  if (edit._version !== rule._version) {
    throw refusal(
      'conflict',
      'Someone saved a newer version of this rule. Load it and try again.',
      {
        conflicts: [{ field: '_version', yours: edit._version, theirs: rule._version }],
      },
    );
  }
  const locked = LOCKED_WHEN_BUILT_IN.find((field) => !isDeepStrictEqual(edit[field], rule[field]));
  if (rule.is_built_in && locked) {
    throw invalidField(locked, `The ${locked} of a built-in rule cannot be changed.`);
  }
  const version = rule._version + 1;
  await command.sql.updateTable('rules').set({ version }).where('id', '=', id).execute();
  await insertVersion(command, id, version, edit);
}

async function insertVersion(
  command: Command,
  id: string,
  version: number,
  definition: RuleDefinition,
): Promise<void> {
  await command.sql
    .insertInto('rule_versions')
    .values({
      rule_id: id,
      version,
      title: definition.title,
      description: definition.description,
      module: definition.menu_key,
      query: JSON.stringify(definition.query),
      priority: definition.priority,
      group_by: JSON.stringify(definition.group_by),
      enabled: flag(definition.enabled),
      created_by: command.userId,
      created_at: command.now,
    })
    .execute();
  await recordActivity(command, {
    subject: ['rule', id],
    action: version === 1 ? 'created' : 'changed',
    details: { search_rule_id: id, field: 'version', new: String(version) },
  });
  command.announce('rules', id);
}
