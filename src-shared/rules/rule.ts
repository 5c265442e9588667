import { z } from 'zod';
import { Id, Instant, text } from '../contract/call.ts';

import { ModuleKey } from '../events/modules.ts';
import { Priority } from '../incidents/lifecycle.ts';
import { storedQuery } from '../query/stored.ts';

/** Module attributes that events can be grouped by. Where an event has none, its host serves. */
export const GroupAttribute = z.enum([
  'leak',
  'computer',
  'phone',
  'package',
  'handle',
  'repository',
  'collection',
  'batch',
  'resource',
]);
export type GroupAttribute = z.output<typeof GroupAttribute>;

/** `tag` is the event's tag, or the nearest above it, that the inventory marks for grouping. */
export const GroupKey = z.enum([
  'module',
  'host',
  'issue',
  'port',
  'location',
  'tag',
  ...GroupAttribute.options,
]);
export type GroupKey = z.output<typeof GroupKey>;

export const DEFAULT_GROUPING: GroupKey[] = ['module', 'host', 'issue'];

/** How the built-in rules of the other modules group. */
export const MODULE_GROUPING: Partial<Record<ModuleKey, GroupKey[]>> = {
  credentials: ['module', 'host', 'issue', 'leak'],
  'stealer-logs': ['module', 'computer', 'issue'],
  'fake-customer-care': ['module', 'phone', 'issue'],
  'fake-apps': ['module', 'package', 'issue'],
  'fake-social': ['module', 'host', 'handle', 'issue'],
  'code-repositories': ['module', 'repository', 'issue'],
  'api-platforms': ['module', 'collection', 'issue'],
  'card-leaks': ['module', 'batch', 'issue'],
  cloud: ['module', 'resource', 'issue'],
  mobile: ['module', 'package', 'issue'],
};

/** The part of a rule that is versioned. */
export const RuleDefinition = z.object({
  title: text(1000)
    .min(5, 'Filter name should not be less than 5 characters')
    .max(250, 'Filter name should be less than or equal to 250 characters'),
  description: text(2000).min(1, "Description can't be empty"),
  menu_key: ModuleKey,
  query: storedQuery('findings'),
  priority: Priority.nullable().default(null).describe("Null follows the event's magnitude"),
  group_by: z.array(GroupKey).min(1).max(GroupKey.options.length).default(DEFAULT_GROUPING),
  enabled: z.boolean().default(true),
});
export type RuleDefinition = z.output<typeof RuleDefinition>;

export const Rule = RuleDefinition.extend({
  id: Id,
  _version: z.int(),
  is_built_in: z.boolean(),
  incident_count: z.int().describe('The incidents that this version made'),
  created_by: Id.nullable(),
  updated_by: Id.nullable(),
  updated_at: Instant,
});
export type Rule = z.output<typeof Rule>;
