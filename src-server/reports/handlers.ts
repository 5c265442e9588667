import { requireRight } from '../../src-shared/access/rights.ts';
import { LIMITS } from '../../src-shared/contract/limits.ts';
import { read } from '../../src-shared/contract/permissions.ts';
import { notFound, refusal } from '../../src-shared/contract/problem.ts';
import { type reportCalls, reportFileName } from '../../src-shared/reports/calls.ts';
import { count } from '../../src-shared/text/count.ts';
import type { Handlers } from '../http/handler.ts';
import { filteredIncidents } from '../incidents/filter.ts';
import { sendJobFile } from '../jobs/files.ts';
import { findJob } from '../jobs/queue.ts';
import { prepareFilter } from '../query/prepare.ts';
import { countOf } from '../storage/queries.ts';
import { startReport } from './commands.ts';

export const reportHandlers: Handlers<typeof reportCalls> = {
  async requestReport(context, { body }) {
    requireRight(context.access, read('incidents'));
    const total = await countOf(
      filteredIncidents(context, await prepareFilter(context, 'incidents', body)),
    );
    if (body.format === 'pdf' && total > LIMITS.pdfRows) {
      throw refusal(
        'too_large',
        `A PDF holds at most ${count(LIMITS.pdfRows, 'incident')}, and this list has ` +
          `${count(total, 'incident')}. Narrow the filter, or download it as Excel.`,
      );
    }
    return context.command((command) => startReport(command, reportFileName(body), body));
  },

  async downloadReport(context, { params: { id } }) {
    const job = await findJob(context, id);
    if (job.kind !== 'report') throw notFound('Report');
    return sendJobFile(context, job);
  },
};
