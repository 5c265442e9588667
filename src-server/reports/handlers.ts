import { Readable } from 'node:stream';
import { LIMITS } from '../../src-shared/contract/limits.ts';
import { notFound, Refusal, refusal } from '../../src-shared/contract/problem.ts';
import { isFinished } from '../../src-shared/jobs/calls.ts';
import {
  type reportCalls,
  reportFileName,
  type ReportFormat,
  ReportRequest,
} from '../../src-shared/reports/calls.ts';
import { count } from '../../src-shared/text/count.ts';
import { findFile, readFile } from '../files/files.ts';
import type { Handlers } from '../http/handler.ts';
import { filteredIncidents } from '../incidents/filter.ts';
import { enqueueJob, findJob, presentJob } from '../jobs/queue.ts';
import { countOf } from '../storage/queries.ts';
import { readJson } from '../storage/rows.ts';

const CONTENT_TYPES: Record<ReportFormat, string> = {
  pdf: 'application/pdf',
  xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
};

export const reportHandlers: Handlers<typeof reportCalls> = {
  async requestReport(context, { body }) {
    const total = await countOf(filteredIncidents(context, body));
    if (body.format === 'pdf' && total > LIMITS.pdfRows) {
      throw refusal(
        'too_large',
        `A PDF holds at most ${count(LIMITS.pdfRows, 'incident')}, and this list has ` +
          `${count(total, 'incident')}. Narrow the filter, or download it as Excel.`,
      );
    }
    return context.command(async (command) => {
      const id = await enqueueJob(command, 'report', reportFileName(body));
      const report = { id, org_id: command.orgId, request: JSON.stringify(body) };
      await command.sql.insertInto('reports').values(report).execute();
      return { id };
    });
  },

  async downloadReport(context, { params: { id } }) {
    const { sql, reply } = context;
    const job = presentJob(await findJob(context, id));
    const report = await sql
      .selectFrom('reports')
      .selectAll()
      .where('id', '=', id)
      .executeTakeFirstOrThrow(() => notFound('Report'));
    if (!isFinished(job)) return void reply.code(202).header('retry-after', 1).send(job);
    if (job.problem) throw new Refusal(job.problem, 422);
    if (!report.file_id) throw refusal('wrong_state', 'This report was cancelled.');

    const file = await findFile(context, report.file_id);
    const request = readJson(ReportRequest, report.request);
    const name = reportFileName(request);
    const plainName = name.replace(/\P{ASCII}/gu, '_');
    const encodedName = encodeURIComponent(name).replaceAll('(', '%28').replaceAll(')', '%29');
    void reply
      .type(CONTENT_TYPES[request.format])
      .header('content-length', file.size)
      .header(
        'content-disposition',
        `attachment; filename="${plainName}"; filename*=UTF-8''${encodedName}`,
      )
      .send(Readable.from(readFile(sql, file), { objectMode: false }));
  },
};
