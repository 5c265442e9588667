import { requireRight } from '../../src-shared/access/rights.ts';
import { write } from '../../src-shared/contract/permissions.ts';
import { refusal } from '../../src-shared/contract/problem.ts';
import { isFinished, type jobCalls, UNFINISHED } from '../../src-shared/jobs/calls.ts';
import { recordActivity } from '../activity/activity.ts';
import type { Handlers } from '../http/handler.ts';

import { readPage } from '../storage/queries.ts';
import { sendJobFile } from './files.ts';
import { JOB_KINDS } from './kinds.ts';
import { announceJob, findJob, presentJob } from './queue.ts';

export const jobHandlers: Handlers<typeof jobCalls> = {
  listUnfinishedJobs: ({ sql, orgId }, { query }) =>
    readPage(
      sql
        .selectFrom('jobs')
        .selectAll()
        .where('state', 'in', UNFINISHED)
        .where('org_id', '=', orgId)
        .orderBy('id'),
      query,
      (rows) => rows.map(presentJob),
    ),

  getJob: async (context, { params }) => presentJob(await findJob(context, params.id)),
  downloadJobFile: async (context, { params }) =>
    sendJobFile(context, await findJob(context, params.id)),

  cancelJob: (context, { params: { id } }) =>
    context.command(async (command) => {
      const job = await findJob(command, id);
      if (job.created_by !== command.userId) {
        const { menu } = JOB_KINDS[job.kind].permission;
        requireRight(context.access, write(menu));
      }
      if (isFinished(job)) throw refusal('wrong_state', 'This job has already finished.');
      const { mustFinish } = JOB_KINDS[job.kind];
      if (mustFinish) throw refusal('wrong_state', mustFinish);
      // The runner finds out at its next step, which then does not happen.
      const change = { state: 'cancelled', finished_at: command.now } as const;
      await command.sql.updateTable('jobs').set(change).where('id', '=', id).execute();
      await recordActivity(command, { subject: ['job', id], action: 'cancelled' });
      announceJob(command, job);
      return presentJob({ ...job, ...change });
    }),
};
