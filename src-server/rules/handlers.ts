import type { ruleCalls } from '../../src-shared/rules/calls.ts';
import type { Handlers } from '../http/handler.ts';
import { editRule, insertRule } from './commands.ts';
import { getRule, listRules, listRuleVersions } from './queries.ts';

export const ruleHandlers: Handlers<typeof ruleCalls> = {
  listRules: (context, { query }) => listRules(context, query),
  getRule: (context, { params }) => getRule(context, params.id),
  listRuleVersions: (context, { params, query }) => listRuleVersions(context, params.id, query),

  createRule: (context, { body }) =>
    context.command(async (command) => getRule(command, await insertRule(command, 'custom', body))),

  editRule: (context, { params, body }) =>
    context.command(async (command) => {
      await editRule(command, params.id, body);
      return getRule(command, params.id);
    }),
};
