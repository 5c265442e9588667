import {
  type customerDataCalls,
  EXPORT_DAYS,
  refusalOfExport,
  refusalOfRetention,
} from '../../../src-shared/operations/customer-data.ts';
import { DAY } from '../../../src-shared/time/clock.ts';
import { dateIn } from '../../../src-shared/time/zones.ts';
import { recordActivity } from '../../activity/activity.ts';
import type { Handlers, OrgContext } from '../../http/handler.ts';
import { enqueueJob, findJob, presentJob } from '../../jobs/queue.ts';
import { familyOf } from '../../organisations/terms.ts';
import { readWorkspace } from '../../workspace/settings.ts';
import { startDeletion } from './deletion.ts';
import { countOverdue, readRetention, setRetention } from './retention.ts';

const MOST_LISTED = 20;

function requireSayOverAll({ access }: Pick<OrgContext, 'access'>): void {
  const refused = refusalOfRetention(access);
  if (refused) throw refused;
}

export const customerDataHandlers: Handlers<typeof customerDataCalls> = {
  getRetention: ({ sql, orgId }) => readRetention(sql, orgId),
  previewRetention(context, { body }) {
    requireSayOverAll(context);
    return countOverdue(context, body);
  },

  setRetention(context, { body }) {
    requireSayOverAll(context);
    return context.command((command) => setRetention(command, body));
  },

  async exportCustomer(context) {
    const refused = refusalOfExport(context.access);
    if (refused) throw refused;
    const { name, time_zone } = context.access.organization;
    return context.command(async (command) => {
      const file = `${name} export ${dateIn(time_zone, command.now)}.zip`;
      const id = await enqueueJob(command, 'export', file);
      for (const orgId of await familyOf(command.sql, command.orgId)) {
        const details = { subject: 'All records and files' };
        await recordActivity(
          { ...command, orgId },
          { subject: ['organisation', orgId], action: 'exported', details },
        );
      }
      return presentJob(await findJob(command, id));
    });
  },

  async listOwnExports({ sql, orgId, userId, now }) {
    const jobs = await sql
      .selectFrom('jobs')
      .leftJoin('files', 'files.id', 'jobs.file_id')
      .selectAll('jobs')
      .select('size')
      .where('jobs.org_id', '=', orgId)
      .where('jobs.created_by', '=', userId)
      .where('kind', '=', 'export')
      .where('state', '!=', 'cancelled')
      .where('jobs.created_at', '>', now - EXPORT_DAYS * DAY)
      .orderBy('jobs.id', 'desc')
      .limit(MOST_LISTED)
      .execute();
    return { items: jobs.map((job) => ({ ...presentJob(job), bytes: job.size })) };
  },

  deleteCustomer: (context, { params, body }) =>
    context.command(async (command) =>
      presentJob(await findJob(command, await startDeletion(command, params.id, body.name))),
    ),

  async listCustomerDeletions({ sql }) {
    const jobs = await sql
      .selectFrom('deletions')
      .innerJoin('jobs', 'jobs.id', 'deletions.id')
      .selectAll('jobs')
      .select('customer_id')
      .orderBy('jobs.id', 'desc')
      .limit(MOST_LISTED)
      .execute();
    return {
      items: jobs.map((job) => ({ ...presentJob(job), customer_id: job.customer_id })),
      home_org_id: (await readWorkspace(sql)).home_org_id,
    };
  },
};
