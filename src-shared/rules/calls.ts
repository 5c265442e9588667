import { z } from 'zod';
import { ById, defineCall } from '../contract/call.ts';
import { pageOf, Paging } from '../contract/lists.ts';
import { read, write } from '../contract/permissions.ts';
import { ModuleKey } from '../events/modules.ts';
import { Rule, RuleDefinition } from './rule.ts';

export const RuleEdit = RuleDefinition.extend({
  _version: z.int().describe('The version that the edit was based on'),
});
export type RuleEdit = z.output<typeof RuleEdit>;

export const ruleCalls = {
  listRules: defineCall({
    summary: 'List alert rules in the order in which they are tried',
    method: 'GET',
    path: '/api/v2/search-rule/search-rules',
    permission: read('rules'),
    query: Paging.extend({ menu_key: ModuleKey.optional() }),
    reply: pageOf(Rule),
  }),
  createRule: defineCall({
    summary: 'Create an alert rule',
    method: 'POST',
    path: '/api/v2/search-rule/search-rules',
    permission: write('rules'),
    body: RuleDefinition,
    reply: Rule,
  }),
  getRule: defineCall({
    summary: 'One alert rule',
    method: 'GET',
    path: '/api/v2/search-rule/search-rules/{id}',
    permission: read('rules'),
    params: ById,
    reply: Rule,
  }),
  editRule: defineCall({
    summary: 'Save a new version of an alert rule',
    method: 'PUT',
    path: '/api/v2/search-rule/search-rules/{id}',
    permission: write('rules'),
    params: ById,
    body: RuleEdit,
    reply: Rule,
  }),
  listRuleVersions: defineCall({
    summary: "An alert rule's versions, newest first",
    method: 'GET',
    path: '/api/v2/search-rule/search-rules/{id}/versions',
    permission: read('rules'),
    params: ById,
    query: Paging.extend({ limit: Paging.shape.limit.unwrap().default(10) }),
    reply: pageOf(Rule),
  }),
};
