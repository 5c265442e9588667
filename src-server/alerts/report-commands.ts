import { ReportSettings } from '../../src-shared/alerts/settings.ts';
import { invalidField, refusal } from '../../src-shared/contract/problem.ts';
import { canAll } from '../access/access.ts';
import { type NewActivity, recordActivity } from '../activity/activity.ts';
import { periodBefore } from '../jobs/recurrence.ts';
import { readUserNames } from '../members/queries.ts';
import type { UserCommand } from '../storage/command.ts';
import { readJson } from '../storage/rows.ts';
import { findSchedule, type Scheduled } from './report-list.ts';
import { reportNeeds } from './report-message.ts';
import { postReport } from './report-runs.ts';
import { ownedBy, requireOwnership } from './report-schedules.ts';

async function findOwnSchedule(command: UserCommand, id: string): Promise<Scheduled> {
  const schedule = await findSchedule(command, id);
  await requireOwnership(command, schedule);
  return schedule;
}

const noteOnRule = (
  command: UserCommand,
  id: string,
  details: NewActivity['details'],
): Promise<void> =>
  recordActivity(command, {
    subject: ['rule', id],
    action: 'changed',
    details: { search_rule_id: id, ...details },
  });

export async function setScheduleOwner(
  command: UserCommand,
  ids: string[],
  ownerId: string,
): Promise<void> {
  const { sql, scope } = command;
  // A confined session cannot lift a report's confinement by handing it on.
  const owned = scope?.scopeOrgId || scope?.scopeRights ? { owner_id: ownerId } : ownedBy(ownerId);
  for (const id of new Set(ids)) {
    const { rule, owner_id } = await findOwnSchedule(command, id);
    if (!(await canAll(command, ownerId, reportNeeds(rule.definition.menu_key))))
      throw invalidField('owner_id', "The new owner must be able to read the rule's events.");
    await sql.updateTable('report_schedules').set(owned).where('rule_id', '=', id).execute();
    if (owner_id === ownerId) continue;
    const nameOf = await readUserNames(sql, [owner_id, ownerId]);
    const [old, now] = [owner_id, ownerId].map((it) => nameOf(it) ?? 'None');
    await noteOnRule(command, id, { field: 'report owner', old, new: now });
  }
  command.announce('deliveries', null);
}

export async function sendReportNow(command: UserCommand, id: string): Promise<string> {
  const schedule = await findOwnSchedule(command, id);
  if (schedule.due_at === null) throw refusal('wrong_state', 'Enable the rule to send its report.');
  const settings = readJson(ReportSettings, schedule.settings);
  const from = periodBefore(settings.frequency, schedule.time_zone, command.now);
  await noteOnRule(command, id, { field: 'report', new: 'sent out of turn' });
  return postReport(command, id, settings, from);
}
