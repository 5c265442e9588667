import { z } from 'zod';
import { Id, Instant } from '../contract/call.ts';
import { LIMITS } from '../contract/limits.ts';
import { Problem, type Refusal, refusal } from '../contract/problem.ts';
import { JobState } from '../jobs/calls.ts';
import { formatBytes } from '../text/count.ts';

/** How long a bulk edit's results are kept, and so how long it can be undone. */
export const BULK_DAYS = 7;

export const BulkSubject = z.enum(['incidents', 'events']);
export type BulkSubject = z.output<typeof BulkSubject>;

export const NOUNS: Record<BulkSubject, string> = { incidents: 'incident', events: 'event' };

export const RecordOutcome = z.enum(['changed', 'unchanged', 'failed']);
export type RecordOutcome = z.output<typeof RecordOutcome>;

export const Tally = z.object({
  total: z.int(),
  changed: z.int(),
  unchanged: z.int().describe('They were already as asked'),
  failed: z.int(),
});
export type Tally = z.output<typeof Tally>;

export const BulkResult = z.enum(['complete', 'partial', 'all-failed', 'no-change']);
export type BulkResult = z.output<typeof BulkResult>;

export function resultOf({ total, changed, unchanged, failed }: Tally): BulkResult {
  if (unchanged === total) return 'no-change';
  if (failed === total) return 'all-failed';
  return changed + unchanged === total ? 'complete' : 'partial';
}

export const BulkEdit = Tally.extend({
  id: Id.describe('While it runs, also the id of the job, by which it is cancelled'),
  org_id: Id,
  subject: BulkSubject,
  state: JobState,
  result: BulkResult.nullable().describe('Null until it has ended'),
  problem: Problem.nullable().describe('Why it stopped, if it failed'),
  undoes: Id.nullable(),
  undone_by: Id.nullable(),
  created_at: Instant,
});
export type BulkEdit = z.output<typeof BulkEdit>;

export const BulkRecord = z.object({
  id: Id.nullable().describe('Null if there is no such record'),
  name: z.string().nullable(),
  source: z.string().nullable().describe('Its place in the file or the request'),
  outcome: RecordOutcome,
  message: z.string().nullable().describe('Why it failed'),
});
export type BulkRecord = z.output<typeof BulkRecord>;

export const VALIDATION_FILE_BYTES = LIMITS.jsonRequestBytes;

export const validationFileTooLarge = (): Refusal =>
  refusal(
    'too_large',
    `A file of validations holds at most ${formatBytes(VALIDATION_FILE_BYTES)}. Keep only its two columns.`,
  );
