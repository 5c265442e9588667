import { z } from 'zod';
import { EventRecord } from '../events/event.ts';
import { ModuleKey } from '../events/modules.ts';
import { Job } from '../jobs/calls.ts';

export const DateOrder = z.enum(['day-first', 'month-first']);
export type DateOrder = z.output<typeof DateOrder>;

/** Answers to what a file may leave open. */
export const ReadOptions = z.object({
  date_order: DateOrder.optional().describe('How to read a date such as 03/04/2026'),
  module: ModuleKey.optional().describe('For rows that name no module'),
});
export type ReadOptions = z.output<typeof ReadOptions>;

export const RefusedRecord = z.object({ line: z.int(), reason: z.string() });
export type RefusedRecord = z.output<typeof RefusedRecord>;

export const ImportCounts = z.object({
  read: z.int(),
  created: z.int(),
  duplicate: z.int(),
  invalid: z.int().describe('Refused for what they hold'),
  failed: z.int().describe('Valid, but the database refused them'),
});
export type ImportCounts = z.output<typeof ImportCounts>;

export const Import = Job.extend(ImportCounts.shape).extend({
  format: z.string().nullable(),
  size: z.int(),
  incidents: z.int().describe('How many incidents it opened'),
  created_by_name: z.string(),
});
export type Import = z.output<typeof Import>;

export const ImportPreview = z.object({
  format: z.string(),
  records: z.array(EventRecord.omit({ evidence: true, description: true, secrets: true })),
  refused: z.array(RefusedRecord),
  read: z.int(),
  invalid: z.int(),
  complete: z.boolean().describe('Whether the counts cover the whole file'),
  damage: z.string().nullable().describe('Why reading stopped early, after the records shown'),
});
export type ImportPreview = z.output<typeof ImportPreview>;
