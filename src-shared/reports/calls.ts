import { z } from 'zod';
import { ById, defineCall, text } from '../contract/call.ts';
import { read } from '../contract/permissions.ts';
import { IncidentView } from '../incidents/calls.ts';
import { Job } from '../jobs/calls.ts';

export const ReportFormat = z.enum(['pdf', 'xlsx']);
export type ReportFormat = z.output<typeof ReportFormat>;

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

export const ReportRequest = IncidentView.extend({
  name: text(200).min(1, 'A report needs a name'),
  type: z.literal('incidents'),
  format: ReportFormat,
  time_zone: z.string().refine(isTimeZone, 'Not a time zone, such as Europe/Paris').default('UTC'),
});
export type ReportRequest = z.output<typeof ReportRequest>;

/** A name that is one harmless file on every system, whatever the report is called. */
export function reportFileName({ name, format }: Pick<ReportRequest, 'name' | 'format'>): string {
  const plain = name.replace(/[^\p{L}\p{M}\p{N} ()_,.+-]+/gu, '_');
  const stem =
    Array.from(plain)
      .slice(0, 50)
      .join('')
      .replace(/^[. ]+|[. ]+$/g, '') || 'Report';
  return `${/^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(stem) ? '_' : ''}${stem}.${format}`;
}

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
