import { z } from 'zod';
import { AssetReference } from '../assets/asset.ts';
import { Id, Instant, text } from '../contract/call.ts';
import { Magnitude } from '../events/magnitude.ts';
import { ModuleKey } from '../events/modules.ts';
import { CloseReason, Priority, Status } from './lifecycle.ts';

export const incidentDisplayId = (number: number): string => `INC-${number}`;

export const Incident = z.object({
  incident_id: Id,
  incident_display_id: z.string(),
  org_id: Id,
  title: z.string(),
  menu_key: ModuleKey.describe('The module, which is its category'),
  issue: z.string(),
  host: z.string().nullable(),
  magnitude: Magnitude.describe('The worst among its events'),
  priority: Priority,
  status: Status,
  close_reason: CloseReason.nullable(),
  assignee: Id.nullable(),
  assignee_name: z.string().nullable(),
  logo_url: z.string().nullable().describe("The assignee's picture, where there is one"),
  assets: z.array(AssetReference),
  tags: z.array(z.string()),
  events: z.int().describe('How many events it holds'),
  isRead: z.boolean(),
  archived: z.boolean(),
  revision: z.int(),
  created_at: Instant,
  updated_at: Instant,
  last_seen_at: Instant,
  closed_at: Instant.nullable(),
});
export type Incident = z.output<typeof Incident>;

export const IncidentDetail = Incident.extend({
  rule: z
    .object({ id: Id, version: z.int(), title: z.string(), condition: z.string() })
    .nullable()
    .describe('The version of the alert rule that made it'),
});
export type IncidentDetail = z.output<typeof IncidentDetail>;

export const MIN_COMMENT_LENGTH = 10;

export const CommentText = text(20_000).min(
  MIN_COMMENT_LENGTH,
  `A comment needs at least ${MIN_COMMENT_LENGTH} characters`,
);

export const IncidentEdit = z.strictObject({
  revision: z.int().min(1).describe('The revision that the edit was based on'),
  status: Status.optional(),
  close_reason: CloseReason.optional(),
  priority: Priority.optional(),
  assignee: Id.nullable().optional(),
  comment: CommentText.optional(),
});
export type IncidentEdit = z.output<typeof IncidentEdit>;
