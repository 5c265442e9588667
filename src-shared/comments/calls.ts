import { z } from 'zod';
import { ActivityEntry } from '../activity/activity.ts';
import { ById, defineCall, Done, Id, text } from '../contract/call.ts';
import { pageOf, Paging } from '../contract/lists.ts';
import { read, write } from '../contract/permissions.ts';
import { CommentText } from '../incidents/incident.ts';
import { Attachment, CommentFacts, type CommentSubject, MOST_ATTACHMENTS } from './comment.ts';

export const NewComment = z.object({
  comment: CommentText.describe('Markdown. `@` and a full name mentions that person'),
  internal: z.boolean().optional().describe('By default, true for staff inside a customer'),
  attachments: z
    .array(Id)
    .max(MOST_ATTACHMENTS, `A comment takes at most ${MOST_ATTACHMENTS} files`)
    .optional()
    .describe('Files that the caller has uploaded'),
});
export type NewComment = z.output<typeof NewComment>;

export const TrailEntry = ActivityEntry.extend({
  comment_facts: CommentFacts.nullable().describe(
    'Of the comment that it made, changed or removed',
  ),
});
export type TrailEntry = z.output<typeof TrailEntry>;

export const Colleague = z.object({
  id: Id,
  name: z.string(),
  is_staff: z.boolean().describe('Whether they can read internal comments'),
});
export type Colleague = z.output<typeof Colleague>;

const Revision = z.coerce.number<number>().int().min(1);

/** The same calls for each kind of record. */
const callsUnder = (menu: `${CommentSubject}s`, noun: string, trail = 'changes and comments') =>
  ({
    list: defineCall({
      summary: `The ${trail} of ${noun}, newest first`,
      method: 'GET',
      path: `/api/v2/${menu}/{id}/activity`,
      permission: read(menu),
      params: ById,
      query: Paging,
      reply: pageOf(TrailEntry),
    }),
    add: defineCall({
      summary: `Comment on ${noun}`,
      method: 'POST',
      path: `/api/v2/${menu}/{id}/comments`,
      permission: write(menu),
      params: ById,
      body: NewComment,
      reply: ById,
    }),
    edit: defineCall({
      summary: 'Change your comment; 409 if it has changed since `revision`',
      method: 'PATCH',
      path: `/api/v2/${menu}/{id}/comments/{comment_id}`,
      permission: write(menu),
      params: ById.extend({ comment_id: Id }),
      body: z.object({ comment: CommentText, revision: Revision }),
      reply: Done,
    }),
    remove: defineCall({
      summary: 'Delete a comment, as its author or an admin; 409 if it changed since `revision`',
      method: 'DELETE',
      path: `/api/v2/${menu}/{id}/comments/{comment_id}`,
      permission: write(menu),
      params: ById.extend({ comment_id: Id }),
      query: z.object({ revision: Revision.optional() }),
      reply: Done,
    }),
    upload: defineCall({
      summary: 'Upload a file of up to 10 MB, for a comment to name within 30 days',
      method: 'POST',
      path: `/api/v2/${menu}/{id}/attachments`,
      permission: write(menu),
      params: ById,
      query: z.object({ name: text(255).min(1) }),
      body: 'bytes',
      reply: Attachment,
    }),
    download: defineCall({
      summary: "A comment's file",
      method: 'GET',
      path: `/api/v2/${menu}/{id}/attachments/{attachment_id}`,
      permission: read(menu),
      params: ById.extend({ attachment_id: Id }),
      reply: 'stream',
    }),
  }) as const;

const incident = callsUnder('incidents', 'an incident');
const event = callsUnder('events', 'an event');
const takedown = callsUnder('takedowns', 'a takedown', 'comments');
const purchase = callsUnder('purchases', 'a purchase', 'comments');

export const commentCalls = {
  listIncidentActivity: incident.list,
  commentOnIncident: incident.add,
  editIncidentComment: incident.edit,
  deleteIncidentComment: incident.remove,
  uploadIncidentAttachment: incident.upload,
  downloadIncidentAttachment: incident.download,
  listEventActivity: event.list,
  commentOnEvent: event.add,
  editEventComment: event.edit,
  deleteEventComment: event.remove,
  uploadEventAttachment: event.upload,
  downloadEventAttachment: event.download,
  listTakedownActivity: takedown.list,
  commentOnTakedown: takedown.add,
  editTakedownComment: takedown.edit,
  deleteTakedownComment: takedown.remove,
  uploadTakedownAttachment: takedown.upload,
  downloadTakedownAttachment: takedown.download,
  listPurchaseActivity: purchase.list,
  commentOnPurchase: purchase.add,
  editPurchaseComment: purchase.edit,
  deletePurchaseComment: purchase.remove,
  uploadPurchaseAttachment: purchase.upload,
  downloadPurchaseAttachment: purchase.download,
  getCommentOptions: defineCall({
    summary: "Who can be mentioned, and whether the caller's comments are internal",
    method: 'GET',
    path: '/api/v2/comment-options',
    permission: read('members'),
    reply: z.object({
      people: z.array(Colleague),
      can_be_internal: z.boolean(),
      internal_by_default: z.boolean(),
    }),
  }),
};

export const COMMENT_CALLS = {
  incident: {
    list: 'listIncidentActivity',
    add: 'commentOnIncident',
    edit: 'editIncidentComment',
    remove: 'deleteIncidentComment',
    upload: 'uploadIncidentAttachment',
    download: 'downloadIncidentAttachment',
  },
  event: {
    list: 'listEventActivity',
    add: 'commentOnEvent',
    edit: 'editEventComment',
    remove: 'deleteEventComment',
    upload: 'uploadEventAttachment',
    download: 'downloadEventAttachment',
  },
  takedown: {
    list: 'listTakedownActivity',
    add: 'commentOnTakedown',
    edit: 'editTakedownComment',
    remove: 'deleteTakedownComment',
    upload: 'uploadTakedownAttachment',
    download: 'downloadTakedownAttachment',
  },
  purchase: {
    list: 'listPurchaseActivity',
    add: 'commentOnPurchase',
    edit: 'editPurchaseComment',
    remove: 'deletePurchaseComment',
    upload: 'uploadPurchaseAttachment',
    download: 'downloadPurchaseAttachment',
  },
} as const;
