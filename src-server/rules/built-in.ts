import { MODULE_NAMES, ModuleKey } from '../../src-shared/events/modules.ts';
import { DEFAULT_GROUPING, MODULE_GROUPING } from '../../src-shared/rules/rule.ts';
import type { Command } from '../storage/command.ts';
import { insertRule } from './commands.ts';

/** One rule for each module, so that each can be tuned or switched off by itself. */
export async function createBuiltInRules(command: Command): Promise<void> {
  for (const module of ModuleKey.options) {
    await insertRule({ ...command, userId: null }, 'built-in', {
      title: `${MODULE_NAMES[module]} findings`,
      description: 'Opens an incident for each low, medium or high finding.',
      menu_key: module,
      query: { op: 'in', field: 'magnitude', values: ['high', 'medium', 'low'] },
      priority: null,
      group_by: MODULE_GROUPING[module] ?? DEFAULT_GROUPING,
      enabled: true,
    });
  }
}
