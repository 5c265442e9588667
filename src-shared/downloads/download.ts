import { z } from 'zod';
import { CommentSubject } from '../comments/comment.ts';
import { Id } from '../contract/call.ts';

export const AttachmentRequest = z.object({
  org_id: Id,
  kind: CommentSubject,
  params: z.object({ id: Id, attachment_id: Id }),
  name: z.string().max(255),
});
export type AttachmentRequest = z.output<typeof AttachmentRequest>;

export const AssetFileRequest = z.object({ org_id: Id, id: Id, name: z.string().max(255) });
export type AssetFileRequest = z.output<typeof AssetFileRequest>;

export const Download = z.object({
  id: z.string(),
  name: z.string(),
  state: z.enum(['preparing', 'saving', 'done', 'failed', 'cancelled']),
  progress: z.number(),
  bytes: z.number(),
  /** Where the host put the file: a path on the desktop. */
  location: z.string().nullable(),
  error: z.string().nullable(),
  started_at: z.number(),
});
export type Download = z.output<typeof Download>;

export const isUnderWay = ({ state }: Download): boolean =>
  state === 'preparing' || state === 'saving';

/** Where a host keeps downloaded files. */
export interface Shelf {
  /** Stores the whole stream, or throws and leaves nothing behind. */
  save(
    download: Download,
    chunks: AsyncIterable<Uint8Array>,
  ): Promise<{ name: string; location: string }>;
}
