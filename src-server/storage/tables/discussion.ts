import type { CommentSubject } from '../../../src-shared/comments/comment.ts';
import type { ModuleKey } from '../../../src-shared/events/modules.ts';
import type { NotificationKind } from '../../../src-shared/notifications/notification.ts';
import type { Flag, Json, Owned, Time } from './columns.ts';

export interface DiscussionTables {
  comments: Owned & {
    subject_kind: CommentSubject;
    subject_id: string;
    author_id: string;
    /** Empty once deleted. */
    body: string;
    internal: Flag;
    /** The only MSSP that reads an internal one: the customer's when it was written. */
    mssp_org_id: string | null;
    /** The names of the people that it mentions. */
    mentions: Json;
    revision: number;
    created_at: Time;
    edited_at: Time | null;
    deleted_at: Time | null;
  };
  /** Apart from `files`, which anyone who may import can read by id, and which an export holds. */
  attachments: Owned & {
    /** Null until its comment is posted. */
    comment_id: string | null;
    name: string;
    size: number;
    created_by: string;
    created_at: Time;
  };
  attachment_contents: { attachment_id: string; bytes: Uint8Array };
  notifications: Owned & {
    /** Null for everyone who works in the organisation. */
    user_id: string | null;
    kind: NotificationKind;
    actor_id: string | null;
    module: ModuleKey | null;
    subject_kind: CommentSubject | null;
    /** Null where it stands for many records. */
    subject_id: string | null;
    comment_id: string | null;
    total: number;
    created_at: Time;
    updated_at: Time;
  };
  /** `total` is what the notification's was, so one that has grown is unread again. */
  notification_reads: { notification_id: string; user_id: string; total: number };
  incident_viewers: { incident_id: string; user_id: string; view_id: string; expires_at: Time };
}
