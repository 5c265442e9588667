import { z } from 'zod';
import type { Magnitude } from '../events/magnitude.ts';

export const Status = z.enum([
  'open',
  'reopened',
  'acknowledged',
  'in-progress',
  'resolved',
  'closed',
]);
export type Status = z.output<typeof Status>;

export const StatusGroup = z.enum(['open', 'in-progress', 'closed']);
export type StatusGroup = z.output<typeof StatusGroup>;

/** The server enforces these transitions, and the screens offer them. */
export const STATUSES: Record<Status, { name: string; group: StatusGroup; next: Status[] }> = {
  open: {
    name: 'Open',
    group: 'open',
    next: ['acknowledged', 'in-progress', 'resolved', 'closed'],
  },
  reopened: {
    name: 'Reopened',
    group: 'open',
    next: ['acknowledged', 'in-progress', 'resolved', 'closed'],
  },
  acknowledged: {
    name: 'Acknowledged',
    group: 'in-progress',
    next: ['in-progress', 'resolved', 'closed', 'open'],
  },
  'in-progress': {
    name: 'In progress',
    group: 'in-progress',
    next: ['resolved', 'closed', 'acknowledged', 'open'],
  },
  resolved: { name: 'Resolved', group: 'closed', next: ['reopened', 'closed'] },
  closed: { name: 'Closed', group: 'closed', next: ['reopened'] },
};

export const isClosed = (status: Status): boolean => STATUSES[status].group === 'closed';

/** A filter's name that is both a status and a group means the group. */
export const statusesNamed = (names: Status[]): Status[] =>
  Status.options.filter(
    (status) => names.includes(status) || names.includes(STATUSES[status].group),
  );

export const CloseReason = z.enum(['resolved', 'false-positive', 'informational', 'irrelevant']);
export type CloseReason = z.output<typeof CloseReason>;

/** `status` is what the status reads once something is closed for that reason. */
export const CLOSE_REASONS: Record<
  CloseReason,
  { name: string; status: string; needsComment: boolean }
> = {
  resolved: { name: 'Resolved', status: 'Closed-Resolved', needsComment: false },
  'false-positive': {
    name: 'False positive',
    status: 'Closed - False Positive',
    needsComment: true,
  },
  informational: { name: 'Informational', status: 'Closed - Informational', needsComment: false },
  irrelevant: { name: 'Irrelevant', status: 'Closed - Irrelevant', needsComment: false },
};

export const statusLabel = (status: Status, reason: CloseReason | null): string =>
  status === 'closed' && reason ? CLOSE_REASONS[reason].status : STATUSES[status].name;

export const Validation = z.enum(['pending', 'not-applicable', 'successful', 'unsuccessful']);
export type Validation = z.output<typeof Validation>;

export const VALIDATION_NAMES: Record<Validation, string> = {
  pending: 'Pending',
  'not-applicable': 'Not applicable',
  successful: 'Successful',
  unsuccessful: 'Unsuccessful',
};

/** Whether validation applies follows from the Co-Manage licence, and is nobody's to set. */
export const RecordedValidation = Validation.exclude(['not-applicable']);
export type RecordedValidation = z.output<typeof RecordedValidation>;

/** Why an incident allows no actions, if it does not. It takes a stored row too. */
export function whyFrozen(incident: {
  archived: boolean | 0 | 1;
  merged_into: string | null;
}): string | undefined {
  if (incident.merged_into) return 'This incident was merged into another. Change that one.';
  return incident.archived ? 'This incident is archived. Unarchive it to change it.' : undefined;
}

export const PRIORITIES = [0, 1, 2] as const;
export const Priority = z.literal(PRIORITIES).describe('0 is P0, the most urgent');
export type Priority = z.output<typeof Priority>;

export const priorityLabel = (priority: Priority): string => `P${priority}`;

export const DEFAULT_PRIORITY: Record<Magnitude, Priority> = {
  high: 0,
  medium: 1,
  low: 2,
  'non-threat': 2,
  unclassified: 2,
};
