import { Timetable } from '../../src-shared/reports/recurring.ts';
import { ReportRequest } from '../../src-shared/reports/request.ts';
import { reportFileName } from '../../src-shared/reports/kinds.ts';
import { dateIn } from '../../src-shared/time/zones.ts';
import { scopeOf } from '../access/principal.ts';
import { readOrganisation } from '../alerts/organisation.ts';
import { postMessage } from '../alerts/outbox.ts';
import { destinationsOf } from '../alerts/recipients.ts';
import { nextRunOf } from '../jobs/recurrence.ts';
import { type Command, runCommand } from '../storage/command.ts';
import { readJson, type Row } from '../storage/rows.ts';
import type { World } from '../world.ts';
import { startReport } from './commands.ts';

type Recurring = Row<'recurring_reports'>;

/** Starts its job, as whoever last saved it. */
export function startRun(command: Command, row: Recurring): Promise<{ id: string }> {
  const stored = readJson(ReportRequest, row.request);
  const day = dateIn(row.time_zone, command.now);
  const request = { ...stored, name: `${day} ${stored.name}`.slice(0, 200).toWellFormed() };
  const asSaver = { ...command, userId: row.saved_by, scope: scopeOf(row) };
  return startReport(asSaver, reportFileName(request), request, row.id);
}

/** Starts each report whose time has come, once however many runs were missed. */
export async function startRecurringReports(world: World, stopping?: AbortSignal): Promise<void> {
  const due = await world.db.read
    .selectFrom('recurring_reports as report')
    .innerJoin('organisations', 'organisations.id', 'report.org_id')
    .select(['report.id', 'org_id'])
    .where('due_at', 'is not', null)
    .where('archived', '=', 0)
    .where((it) =>
      it('due_at', '<=', world.clock.now()).or(
        'report.time_zone',
        '!=',
        it.ref('organisations.time_zone'),
      ),
    )
    .execute();
  for (const { id, org_id } of due) {
    if (stopping?.aborted) return;
    await runCommand(world, { orgId: org_id, userId: null }, async (command) => {
      const { sql, now } = command;
      const row = await sql
        .selectFrom('recurring_reports')
        .selectAll()
        .where('id', '=', id)
        .executeTakeFirst();
      if (!row?.due_at) return;
      if (row.due_at <= now) await startRun(command, row);
      const next = await nextRunOf(command, readJson(Timetable, row.timetable));
      await sql.updateTable('recurring_reports').set(next).where('id', '=', id).execute();
    }).catch((error: unknown) => world.log.error({ err: error, id }, 'Could not start a report'));
  }
}

/** Queues the mail of a run whose file is made, once. */
export async function mailRecurringReport(command: Command, jobId: string): Promise<void> {
  const { sql, orgId } = command;
  const run = await sql
    .selectFrom('reports')
    .innerJoin('recurring_reports as report', 'report.id', 'recurring_id')
    .select(['timetable', 'report.request'])
    .where('reports.id', '=', jobId)
    .where('message_id', 'is', null)
    .executeTakeFirst();
  if (!run) return;
  const destinations = await destinationsOf(command, readJson(Timetable, run.timetable));
  if (destinations.length === 0) return;
  const { name } = readJson(ReportRequest, run.request);
  const title = `${(await readOrganisation(sql, orgId)).name}: ${name}`;
  const text = `This is the scheduled report "${name}".`;
  const content = { kind: 'file', title, text, path: '/scheduled-reports', job_id: jobId } as const;
  const message_id = await postMessage(command, { content, destinations });
  await sql.updateTable('reports').set({ message_id }).where('id', '=', jobId).execute();
}
