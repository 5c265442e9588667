import { z } from 'zod';
import { Id, Instant } from '../contract/call.ts';
import { FollowUp } from '../events/event.ts';
import { ModuleKey } from '../events/modules.ts';
import { ScanState } from './scan.ts';

export const MOST_RESCANNED = 500;

/** Automatic follow-ups begin after the first of these, and then go by the second. */
export const FOLLOW_UP_DAYS = { first: 7, later: 14 };

export const RescanOutcome = z.enum(['fixed', 'still-exists', 'no-result']);
export type RescanOutcome = z.output<typeof RescanOutcome>;

export const OUTCOME_NAMES: Record<RescanOutcome, string> = {
  fixed: 'Issue fixed',
  'still-exists': 'Issue still exists',
  'no-result': 'No scan result',
};

export const RescanRefusal = z.enum([
  'not-found',
  'unsupported',
  'not-latest',
  'closed',
  'archived',
  'in-progress',
  'asset-deleted',
  'asset-disabled',
  'not-owned',
  'no-incident',
  'not-allowed',
]);
export type RescanRefusal = z.output<typeof RescanRefusal>;

export const RESCAN_REFUSALS: Record<RescanRefusal, string> = {
  'not-found': 'Event not found',
  unsupported: 'This issue name cannot be rescanned. Only those of the built-in checks can.',
  'not-latest': 'This is not the latest event of its finding. Rescan the latest.',
  closed: 'It is closed. Reopen it before you rescan it.',
  archived: 'Its incident is archived.',
  'in-progress': 'A rescan of it is in progress.',
  'asset-deleted': 'Its asset was deleted, or it never had one. Add its host as an asset.',
  'asset-disabled': 'Its asset is disabled.',
  'not-owned': 'It needs an active check. Confirm ownership of its host first.',
  'no-incident': 'It has no incident, and you may not make one.',
  'not-allowed': 'You may not change the events of its module.',
};

export const rescanDisplayId = (number: number): string => `RS-${number}`;

export const Rescan = z.object({
  id: Id,
  display_id: z.string(),
  job_id: Id,
  event_id: Id,
  new_event_id: Id.nullable().describe('The event that supersedes it'),
  incident_id: Id.nullable(),
  issue: z.string(),
  title: z.string(),
  module: ModuleKey,
  host: z.string().nullable(),
  port: z.int().nullable(),
  status: ScanState,
  outcome: RescanOutcome.nullable(),
  note: z.string().nullable(),
  is_follow_up: z.boolean(),
  rescanned_by: z.string(),
  rescanned_at: Instant,
  duration: z.int().nullable().describe('In milliseconds'),
  issues_identified: z.int().nullable().describe('Of the same check, on that host and port'),
});
export type Rescan = z.output<typeof Rescan>;

export const RescanStart = z.object({
  job_id: Id,
  started: z.int(),
  refused: z.array(z.object({ event_id: Id, reason: RescanRefusal, message: z.string() })),
});
export type RescanStart = z.output<typeof RescanStart>;

export const EventRescans = z.object({
  refusal: RescanRefusal.nullable().describe('Why it cannot be rescanned now'),
  latest: Rescan.nullable(),
  follow_up: z.object({ status: FollowUp, days: z.int().nullable(), next_at: Instant.nullable() }),
});
export type EventRescans = z.output<typeof EventRescans>;
