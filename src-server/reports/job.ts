import { z } from 'zod';
import { ReportRequest } from '../../src-shared/reports/request.ts';
import type { JobRun } from '../jobs/kinds.ts';
import { readJson } from '../storage/rows.ts';
import { writeListReport } from './list-report.ts';
import { mailRecurringReport } from './recurring-runs.ts';

export async function runReport(run: JobRun): Promise<void> {
  const { world, job, step } = run;
  const sql = world.db.read;
  const rights = await step(0, async (command) => command.rights);
  const asker = { sql, rights, orgId: job.org_id, userId: job.created_by, now: job.created_at };
  const stored = await sql
    .selectFrom('reports')
    .selectAll()
    .where('id', '=', job.id)
    .executeTakeFirstOrThrow();
  const request = readJson(z.looseObject({ type: z.string() }), stored.request);
  // An earlier attempt may have got as far as the file.
  if (job.file_id === null) {
    await (request.type === 'slides'
      ? (await import('./executive/jobs.ts')).exportSlides(run, asker, request)
      : writeListReport(run, asker, ReportRequest.parse({ name: job.name, ...request }), {
          isSent: stored.recurring_id !== null,
        }));
  }
  if (stored.recurring_id) await step(1, (command) => mailRecurringReport(command, job.id));
}
