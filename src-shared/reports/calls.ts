import { z } from 'zod';
import { ById, defineCall, text } from '../contract/call.ts';
import { read } from '../contract/permissions.ts';
import { safeFileName } from '../downloads/file-name.ts';
import { IncidentView } from '../incidents/lists.ts';
import { Job } from '../jobs/calls.ts';
import { TimeZone } from '../time/zones.ts';

export const ReportFormat = z.enum(['pdf', 'xlsx']);
export type ReportFormat = z.output<typeof ReportFormat>;

export const ReportRequest = IncidentView.extend({
  name: text(200).min(1, 'A report needs a name'),
  type: z.literal('incidents'),
  format: ReportFormat,
  time_zone: TimeZone.default('UTC'),
});
export type ReportRequest = z.output<typeof ReportRequest>;

export const reportFileName = ({ name, format }: Pick<ReportRequest, 'name' | 'format'>): string =>
  safeFileName(`${name}.${format}`);

export const reportCalls = {
  requestReport: defineCall({
    summary: 'Start a report of everything that matches, as a job',
    method: 'POST',
    path: '/api/v1/reports/reports/item-all',
    permission: read('reports'),
    body: ReportRequest,
    reply: ById,
  }),
  downloadReport: defineCall({
    summary: "A report's file; answers 202 with its job until the file is ready",
    method: 'GET',
    path: '/api/v1/reports/reports/{id}/download',
    permission: read('reports'),
    params: ById,
    accepted: Job,
    reply: 'stream',
  }),
};
