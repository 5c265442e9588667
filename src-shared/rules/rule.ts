import { z } from 'zod';
import {
  AlertSettings,
  hasRecipients,
  NO_ALERTS,
  NO_REPORT,
  Recipients,
  ReportSettings,
} from '../alerts/settings.ts';
import { Id, Instant, text } from '../contract/call.ts';
import { MODULE_ATTRIBUTES } from '../events/attributes.ts';
import { FollowUp } from '../events/event.ts';
import { ModuleKey } from '../events/modules.ts';
import { Priority } from '../incidents/lifecycle.ts';
import { storedQuery } from '../query/stored.ts';
import { countAssetsIn, MOST_RULE_ASSETS, TOO_MANY_ASSETS } from './assets.ts';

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

const DEFAULT_GROUPING: GroupKey[] = ['module', 'host', 'issue'];

const MODULE_GROUPING: Partial<Record<ModuleKey, GroupKey[]>> = {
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

/** How a module's built-in rule groups. */
export const usualGrouping = (module?: ModuleKey): GroupKey[] =>
  (module && MODULE_GROUPING[module]) ?? DEFAULT_GROUPING;

/** The keys that a module's events have. */
export const groupKeysOf = (module?: ModuleKey): GroupKey[] =>
  GroupKey.options.filter(
    (key) =>
      !module ||
      !GroupAttribute.safeParse(key).success ||
      MODULE_ATTRIBUTES[module].some((attribute) => attribute.key === key),
  );

const MOST_THRESHOLD = 10_000;
export const MINUTES_A_DAY = 24 * 60;
const LONGEST_WINDOW_DAYS = 365;
const MOST_SUBGROUPS = 1000;

const FOLLOW_UP_DAYS = 'Enter 1 to 365 days';

export const FollowUpSetting = z
  .object({
    status: FollowUp,
    days: z
      .int(FOLLOW_UP_DAYS)
      .min(1, FOLLOW_UP_DAYS)
      .max(365, FOLLOW_UP_DAYS)
      .nullable()
      .default(null)
      .describe('The custom interval'),
  })
  .refine(({ status, days }) => status !== 'custom' || days !== null, {
    path: ['days'],
    message: 'A custom frequency needs its number of days',
  });
export type FollowUpSetting = z.output<typeof FollowUpSetting>;

/** `all` and `chosen` are about subgroups, and an MSSP's customers with theirs. */
export const AppliesTo = z.enum(['own', 'all', 'chosen']);
export type AppliesTo = z.output<typeof AppliesTo>;

/** What a rule does in one organisation. A customer's entry serves its subgroups that have none. */
export const SubgroupTerms = z.object({
  org_id: Id,
  applies: z.boolean().default(true),
  recipients: Recipients.prefault({}).describe("Alerted as well as the rule's own"),
  exception: storedQuery('findings').nullable().default(null).describe('What it leaves out there'),
});
export type SubgroupTerms = z.output<typeof SubgroupTerms>;

export const RuleTitle = text(1000)
  .min(5, 'Filter name should not be less than 5 characters')
  .max(250, 'Filter name should be less than or equal to 250 characters');

/** What a rule does with its matches. */
export const RuleConfig = z.object({
  enabled: z.boolean(),
  create_incidents: z.boolean(),
  alerts: AlertSettings,
  report: ReportSettings,
  follow_up: FollowUpSetting,
});
export type RuleConfig = z.output<typeof RuleConfig>;

const Essentials = z.object({
  title: RuleTitle,
  description: text(2000).min(1, "Description can't be empty"),
  menu_key: ModuleKey,
  query: storedQuery('findings'),
});

const Settings = RuleConfig.extend({
  priority: Priority.nullable().describe("Null follows the event's magnitude"),
  threshold: z
    .int("Threshold can't be empty")
    .min(1, 'The threshold is at least 1')
    .max(MOST_THRESHOLD, 'The threshold is at most 10,000')
    .describe('How many events of one group, within the window, open an incident'),
  window_minutes: z
    .int("The time window can't be empty")
    .min(1, 'The time window is at least a minute')
    .max(
      LONGEST_WINDOW_DAYS * MINUTES_A_DAY,
      `The time window is at most ${LONGEST_WINDOW_DAYS} days`,
    ),
  group_by: z.array(GroupKey).min(1, 'Choose what to group by').max(GroupKey.options.length),
  visibility: z.enum(['public', 'private']).describe('Private: only its owner and admins see it'),
  applies_to: AppliesTo,
  subgroups: z.array(SubgroupTerms).max(MOST_SUBGROUPS),
});

export const DEFAULT_SETTINGS: z.output<typeof Settings> = {
  enabled: true,
  create_incidents: true,
  alerts: NO_ALERTS,
  report: NO_REPORT,
  follow_up: { status: 'disabled', days: null },
  priority: null,
  threshold: 1,
  window_minutes: MINUTES_A_DAY,
  group_by: DEFAULT_GROUPING,
  visibility: 'public',
  applies_to: 'own',
  subgroups: [],
};

/** The part of a rule that is versioned. */
export const RuleDefinition = Essentials.extend(Settings.shape);
export type RuleDefinition = z.output<typeof RuleDefinition>;

/** A setting that is left out is the default in a new rule, and stays as it was in an edit. */
export const RuleDraft = Essentials.extend(Settings.partial().shape);
export type RuleDraft = z.output<typeof RuleDraft>;

export const LOCKED_WHEN_BUILT_IN = [
  'title',
  'description',
  'menu_key',
  'query',
  'visibility',
  'applies_to',
  'subgroups',
] as const;

export const LOCKED_FOR_PEERS = [
  'create_incidents',
  'priority',
  'threshold',
  'window_minutes',
  'group_by',
] as const;

export const ALERTS_NEED_INCIDENTS = 'Alerts need incident settings enabled.';
export const WILL_BE_DISABLED =
  'This rule makes no incidents, alerts or reports, so it will be disabled.';

export const MADE_ON_PRIMARY =
  'Alert rule creation is allowed only on the Primary Org tab. A rule made there can apply to this subgroup.';
export const ONLY_ADMINS_REACH_BELOW =
  'Only an admin can save a rule that applies to other organisations.';
export const REPORT_NEEDS_ENABLED_RULE = 'Enable the rule to edit its report status.';

/** What is wrong between the parts of a rule, each of which is valid by itself. */
export function faultsOf(rule: RuleDefinition): { path: string; message: string }[] {
  const { alerts, applies_to } = rule;
  const applying = rule.subgroups.filter((it) => it.applies);
  const tellsNobody = ![alerts, ...applying].some((it) => hasRecipients(it.recipients));
  const faults: [isFault: boolean, path: string, message: string][] = [
    [countAssetsIn(rule.query) > MOST_RULE_ASSETS, 'query', TOO_MANY_ASSETS],
    [alerts.enabled && !rule.create_incidents, 'alerts', ALERTS_NEED_INCIDENTS],
    [
      alerts.enabled && tellsNobody,
      'alerts.recipients.emails',
      'Add an address, a group or an integration.',
    ],
    [
      applies_to === 'chosen' && applying.length === 0,
      'subgroups',
      'Choose at least one organisation.',
    ],
  ];
  return faults.flatMap(([isFault, path, message]) => (isFault ? { path, message } : []));
}

/** Alerts are of incidents, so they cannot be a rule's only work. */
export const doesNothing = ({ create_incidents, report }: RuleConfig): boolean =>
  !create_incidents && !report.enabled;

export const RuleChange = z.object({ field: z.string(), old: z.string(), new: z.string() });
export type RuleChange = z.output<typeof RuleChange>;

export const Rule = RuleDefinition.extend({
  id: Id,
  _version: z.int(),
  org_id: Id,
  inherited_from: z.string().nullable().describe('The organisation above, if the rule is its'),
  is_built_in: z.boolean(),
  watches: z.enum(['vendor', 'peer']).nullable().describe('It runs in those, and nowhere else'),
  is_deleted: z.boolean(),
  alerts_paused: z.boolean().describe('The licence has ended, or no longer covers the module'),
  incident_count: z.int().describe('The incidents that this version made'),
  total_incidents: z.int().describe('The incidents that all its versions made'),
  closed_incidents: z.int(),
  false_positives: z.int(),
  false_positive_rate: z.number().nullable().describe('Of the closed incidents, from 0 to 1'),
  created_by: Id.nullable().describe('Its owner'),
  owner_name: z.string().nullable(),
  updated_by: Id.nullable(),
  updated_by_name: z.string().nullable(),
  updated_at: Instant,
});
export type Rule = z.output<typeof Rule>;

export const RuleVersion = Rule.extend({
  changes: z.array(RuleChange).describe('How it differs from the version before'),
});
export type RuleVersion = z.output<typeof RuleVersion>;
