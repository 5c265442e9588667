import { requireRight } from '../../src-shared/access/rights.ts';
import { LIMITS } from '../../src-shared/contract/limits.ts';
import { notFound, refusal, type Refusal } from '../../src-shared/contract/problem.ts';
import { formatsOf } from '../../src-shared/reports/options.ts';
import type { ReportRequest } from '../../src-shared/reports/request.ts';
import { REPORT_TYPES, reportFileName, reportNeeds } from '../../src-shared/reports/kinds.ts';
import { formatNumber } from '../../src-shared/text/count.ts';
import { dateIn } from '../../src-shared/time/zones.ts';
import type { OrgContext } from '../http/handler.ts';
import { enqueueJob } from '../jobs/queue.ts';
import type { UserCommand } from '../storage/command.ts';
import type { Listing } from './listing.ts';

export const tooLongForPdf = (title: string, total: number): Refusal =>
  refusal(
    'too_large',
    `A PDF holds at most ${formatNumber(LIMITS.pdfRows)} rows, and the list of ${title.toLowerCase()} ` +
      `has ${formatNumber(total)}. Narrow the filter, ask for a summary, or download it as Excel.`,
  );

/** Refuses what the caller may not have, and a query with a fault. */
export async function checkRequest(context: OrgContext, request: ReportRequest): Promise<Listing> {
  for (const permission of reportNeeds(request)) requireRight(context.access, permission);
  return (await import('./listings.ts')).openListing(context, request);
}

/** For the calls whose report needs no name. */
export const nameFor = (
  { now }: { now: number },
  type: ReportRequest['type'],
  { name, time_zone }: { name?: string | undefined; time_zone: string },
): string => name ?? `${REPORT_TYPES[type].name} ${dateIn(time_zone, now)}`;

export async function requestReport(
  context: OrgContext<{ id: string }>,
  request: ReportRequest,
): Promise<{ id: string }> {
  const listing = await checkRequest(context, request);
  if (formatsOf(request).includes('pdf') && request.report_type !== 'summary') {
    const total = await listing.total();
    if (total > LIMITS.pdfRows) throw tooLongForPdf(listing.title, total);
  }
  // Only ids that the caller may see are stored.
  const kept = { ...request, ids: request.ids && (await listing.ids()) };
  if (kept.ids?.length === 0) throw notFound('Selection');
  return context.command((command) => startReport(command, reportFileName(request), kept));
}

export async function startReport(
  command: UserCommand,
  fileName: string,
  request: { type: string },
  recurring_id: string | null = null,
): Promise<{ id: string }> {
  const id = await enqueueJob(command, 'report', fileName);
  const report = { id, org_id: command.orgId, request: JSON.stringify(request), recurring_id };
  await command.sql.insertInto('reports').values(report).execute();
  return { id };
}
