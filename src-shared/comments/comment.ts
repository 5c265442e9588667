import { z } from 'zod';
import { Id, Instant } from '../contract/call.ts';
import { refusal, type Refusal } from '../contract/problem.ts';
import { extensionOf } from '../downloads/file-name.ts';
import { formatBytes } from '../text/count.ts';

export const CommentSubject = z.enum(['incident', 'event', 'takedown', 'purchase']);
export type CommentSubject = z.output<typeof CommentSubject>;

/** A takedown and a purchase tell their history in a timeline, so their trail has only comments. */
export const hasTimeline = (kind: CommentSubject): kind is 'takedown' | 'purchase' =>
  kind === 'takedown' || kind === 'purchase';

export const ATTACHMENT_TYPES = [
  'pdf',
  'png',
  'jpg',
  'jpeg',
  'doc',
  'docx',
  'xlsx',
  'csv',
  'txt',
] as const;
export type AttachmentType = (typeof ATTACHMENT_TYPES)[number];

export const MOST_ATTACHMENT_BYTES = 10 * 1024 * 1024;
export const MOST_ATTACHMENTS = 10;

export const attachmentTooLarge = (name: string): Refusal =>
  refusal('too_large', `${name} is larger than ${formatBytes(MOST_ATTACHMENT_BYTES)}.`);

/** The type that a name claims. It throws for one that cannot be attached. */
export function attachmentTypeOf(name: string): AttachmentType {
  const type = ATTACHMENT_TYPES.find((it) => it === extensionOf(name));
  if (type) return type;
  throw refusal('invalid', `${name} is not one of these: ${ATTACHMENT_TYPES.join(', ')}.`);
}

export const Attachment = z.object({ id: Id, name: z.string(), size: z.int() });
export type Attachment = z.output<typeof Attachment>;

export const CommentFacts = z.object({
  id: Id,
  internal: z.boolean().describe("Whether it is for the provider's and the MSSP's staff alone"),
  mentions: z.array(z.string()).describe('The names of the people whom it mentions'),
  attachments: z.array(Attachment),
  revision: z.int(),
  edited_at: Instant.nullable(),
  deleted_at: Instant.nullable(),
});
export type CommentFacts = z.output<typeof CommentFacts>;
