/** A rule in words, for its pane, its incidents and the differences between its versions. */
import { PERIOD_NAMES, type Recipients } from '../alerts/settings.ts';
import type { FollowUp } from '../events/event.ts';
import { MODULE_NAMES } from '../events/modules.ts';
import { priorityLabel } from '../incidents/lifecycle.ts';
import { printQuery } from '../query/print.ts';
import { count } from '../text/count.ts';
import {
  type AppliesTo,
  type GroupKey,
  MINUTES_A_DAY,
  type RuleChange,
  type RuleDefinition,
  type SubgroupTerms,
} from './rule.ts';

export const GROUP_KEY_NAMES: Record<GroupKey, string> = {
  module: 'Module',
  host: 'Host',
  issue: 'Issue',
  port: 'Port',
  location: 'Location',
  tag: 'Tag',
  leak: 'Leak',
  computer: 'Computer',
  phone: 'Phone number',
  package: 'Package',
  handle: 'Handle',
  repository: 'Repository',
  collection: 'Collection',
  batch: 'Batch',
  resource: 'Resource',
};

export const APPLIES_TO_NAMES: Record<AppliesTo, string> = {
  own: 'This organisation only',
  all: 'This organisation and all below it',
  chosen: 'Chosen organisations',
};

export const FOLLOW_UP_NAMES: Record<FollowUp, string> = {
  disabled: 'Disabled',
  automatic: 'Automatic',
  custom: 'Custom frequency',
  terminated: 'Terminated',
};

export const VISIBILITY_NAMES: Record<RuleDefinition['visibility'], string> = {
  public: 'Public',
  private: 'Private',
};

export const describePriority = ({ priority }: RuleDefinition): string =>
  priority === null ? 'By magnitude' : priorityLabel(priority);

export const WINDOW_UNITS = { day: MINUTES_A_DAY, hour: 60, minute: 1 } as const;
export type WindowUnit = keyof typeof WINDOW_UNITS;

/** The largest unit that a window is a whole number of. */
export const unitOfWindow = (minutes: number): WindowUnit =>
  (['day', 'hour'] as const).find((unit) => minutes % WINDOW_UNITS[unit] === 0) ?? 'minute';

export function describeThreshold({
  threshold,
  window_minutes,
}: Pick<RuleDefinition, 'threshold' | 'window_minutes'>): string {
  if (threshold === 1) return 'Every event';
  const unit = unitOfWindow(window_minutes);
  return `${count(threshold, 'event')} within ${count(window_minutes / WINDOW_UNITS[unit], unit)}`;
}

const LIST = new Intl.ListFormat('en-GB');

export const describeGrouping = (keys: GroupKey[]): string =>
  LIST.format(keys.map((key) => GROUP_KEY_NAMES[key]));

/** The name of an organisation, an e-mail group or an integration. */
export type NameOf = (id: string) => string;

const listRecipients = (to: Partial<Recipients>, nameOf: NameOf): string =>
  [
    ...(to.emails ?? []),
    ...[...(to.group_ids ?? []), ...(to.integration_ids ?? [])].map(nameOf),
  ].join(', ');

function describeTerms({ applies, recipients, exception }: SubgroupTerms, nameOf: NameOf): string {
  if (!applies) return 'Left out';
  const also = listRecipients(recipients, nameOf);
  return ['Applies', exception && `except ${printQuery(exception)}`, also && `also alerts ${also}`]
    .filter(Boolean)
    .join('; ');
}

export function describeAlerts({ alerts: { enabled, frequency } }: RuleDefinition): string {
  if (!enabled) return 'Off';
  return frequency === 'immediate' ? 'At once' : PERIOD_NAMES[frequency];
}

const onOrOff = (isOn: boolean): string => (isOn ? 'On' : 'Off');

/** Each part's name and value. A part that is not set is empty. */
export function partsOf(rule: RuleDefinition, nameOf: NameOf): Map<string, string> {
  const { alerts, report, follow_up } = rule;
  const time = `${report.hour}:${String(report.minute).padStart(2, '0')} ${report.meridiem}`;
  return new Map([
    ['Name', rule.title],
    ['Description', rule.description],
    ['Module', MODULE_NAMES[rule.menu_key]],
    ['Filter', printQuery(rule.query)],
    ['Status', rule.enabled ? 'Enabled' : 'Disabled'],
    ['Incidents', onOrOff(rule.create_incidents)],
    ['Priority', describePriority(rule)],
    ['Threshold', describeThreshold(rule)],
    ['Group by', describeGrouping(rule.group_by)],
    ['Alerts', describeAlerts(rule)],
    ['Attachment', alerts.attach_report ? 'Event report' : ''],
    ['Alert recipients', listRecipients(alerts.recipients, nameOf)],
    ['Report', report.enabled ? `${report.title}, ${report.frequency} at ${time}` : 'Off'],
    ['Report recipients', listRecipients(report, nameOf)],
    [
      'Follow-up scans',
      follow_up.status === 'custom'
        ? `Every ${count(follow_up.days ?? 0, 'day')}`
        : FOLLOW_UP_NAMES[follow_up.status],
    ],
    ['Visibility', VISIBILITY_NAMES[rule.visibility]],
    ['Applies to', APPLIES_TO_NAMES[rule.applies_to]],
    ...rule.subgroups.map((it) => [`In ${nameOf(it.org_id)}`, describeTerms(it, nameOf)] as const),
  ]);
}

export function changesBetween(
  older: RuleDefinition,
  newer: RuleDefinition,
  nameOf: NameOf,
): RuleChange[] {
  const [before, after] = [partsOf(older, nameOf), partsOf(newer, nameOf)];
  return [...new Set([...after.keys(), ...before.keys()])]
    .map((field) => ({ field, old: before.get(field) || 'None', new: after.get(field) || 'None' }))
    .filter((change) => change.old !== change.new);
}
