import { z } from 'zod';
import { Id, text } from '../contract/call.ts';
import { CommentText } from '../incidents/incident.ts';
import { CloseReason, Status } from '../incidents/lifecycle.ts';
import { TagName } from '../tags/tag.ts';
import { CredentialStatus } from './credentials.ts';
import { Magnitude } from './magnitude.ts';

export const MOST_TAGS = 50;

export const ARCHIVED_EVENT =
  "This event's incident is archived. Unarchive it to change the event.";

/** What to do to one event or many. A field that is left out stays as it is. */
export const EventChange = z.strictObject({
  status: Status.optional(),
  close_reason: CloseReason.optional(),
  magnitude: Magnitude.optional(),
  assignee: Id.nullable().optional(),
  add_tags: z.array(TagName).max(MOST_TAGS).optional(),
  remove_tags: z.array(text(100)).max(MOST_TAGS).optional(),
  flagged: z.boolean().optional().describe('Whether reports include it by themselves'),
  vip: z.boolean().optional(),
  credential_status: CredentialStatus.optional(),
  comment: CommentText.optional(),
});
export type EventChange = z.output<typeof EventChange>;

export const EventEdit = EventChange.extend({
  revision: z.int().min(1).describe('The revision that the edit was based on'),
});
export type EventEdit = z.output<typeof EventEdit>;
