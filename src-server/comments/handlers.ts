import { requireRight } from '../../src-shared/access/rights.ts';
import type { commentCalls } from '../../src-shared/comments/calls.ts';
import { type CommentSubject, hasTimeline } from '../../src-shared/comments/comment.ts';
import { DONE } from '../../src-shared/contract/call.ts';
import { write } from '../../src-shared/contract/permissions.ts';
import { refusal } from '../../src-shared/contract/problem.ts';
import { ARCHIVED_EVENT } from '../../src-shared/events/change.ts';
import { whyFrozen } from '../../src-shared/incidents/lifecycle.ts';
import { administers } from '../../src-shared/members/roles.ts';
import { readIncidentsOf } from '../events/incidents.ts';
import { findEvent } from '../events/queries.ts';
import type { Handlers, Viewer } from '../http/handler.ts';
import { findIncident } from '../incidents/queries.ts';
import { isCard, withoutCards } from '../intake/secrets.ts';
import { findPurchase } from '../purchases/queries.ts';
import type { Command } from '../storage/command.ts';
import type { Row } from '../storage/rows.ts';
import { findTakedown } from '../takedowns/records.ts';
import { attach, receiveAttachment, sendAttachment, storeAttachment } from './attachments.ts';
import { addComments, deleteComment, editComment, findComment } from './commands.ts';
import { readColleagues, standingOf } from './staff.ts';
import { listTrail } from './trail.ts';

type All = Handlers<typeof commentCalls>;

interface SubjectHandlers {
  list: All['listIncidentActivity'];
  add: All['commentOnIncident'];
  edit: All['editIncidentComment'];
  remove: All['deleteIncidentComment'];
  upload: All['uploadIncidentAttachment'];
  download: All['downloadIncidentAttachment'];
}

type Subject = Row<'incidents'> | Row<'events'> | Row<'takedowns'> | Row<'purchases'>;

const FINDERS: Record<CommentSubject, (viewer: Viewer, id: string) => Promise<Subject>> = {
  incident: findIncident,
  event: findEvent,
  takedown: findTakedown,
  purchase: findPurchase,
};

async function whyNoComments(command: Command, record: Subject): Promise<string | undefined> {
  if ('merged_into' in record) return whyFrozen(record);
  if (!('fingerprint' in record)) return undefined;
  const incidents = await readIncidentsOf(command, [record]);
  return incidents.get(record.incident_id)?.archived ? ARCHIVED_EVENT : undefined;
}

function handlersFor(kind: CommentSubject): SubjectHandlers {
  const find = FINDERS[kind];
  // Of a card that is bought, Picket keeps only the BIN and the last four digits.
  const keepable = (text: string): string =>
    kind === 'purchase' ? withoutCards(text, isCard) : text;
  async function requireChangeable(viewer: Viewer, id: string): Promise<Subject> {
    const record = await find(viewer, id);
    requireRight(viewer, write(record.module));
    return record;
  }
  return {
    async list(context, { params, query }) {
      await find(context, params.id);
      return listTrail(context, params.id, query, hasTimeline(kind));
    },

    add: (context, { params, body }) =>
      context.command(async (command) => {
        const record = await requireChangeable(command, params.id);
        const frozen = await whyNoComments(command, record);
        if (frozen) throw refusal('wrong_state', frozen);
        const [id = ''] = await addComments(
          command,
          kind,
          [params.id],
          keepable(body.comment),
          body,
        );
        await attach(command, id, body.attachments);
        return { id };
      }),

    edit: (context, { params, body }) =>
      context.command(async (command) => {
        await requireChangeable(command, params.id);
        const comment = await findComment(command, params.id, params.comment_id);
        await editComment(command, comment, { ...body, comment: keepable(body.comment) });
        return DONE;
      }),

    remove: (context, { params, query }) =>
      context.command(async (command) => {
        await requireChangeable(command, params.id);
        const comment = await findComment(command, params.id, params.comment_id);
        if (comment.author_id !== command.userId && !administers(context.access.role.name))
          throw refusal('forbidden', 'Only its author or an admin can delete a comment.');
        await deleteComment(command, comment, query.revision);
        return DONE;
      }),

    async upload(context, { params, query, body }) {
      await requireChangeable(context, params.id);
      const bytes = await receiveAttachment(query.name, body);
      return context.command((command) => storeAttachment(command, query.name, bytes));
    },

    async download(context, { params }) {
      await find(context, params.id);
      await sendAttachment(context, params.id, params.attachment_id);
    },
  };
}

const incident = handlersFor('incident');
const event = handlersFor('event');
const takedown = handlersFor('takedown');
const purchase = handlersFor('purchase');

export const commentHandlers: All = {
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

  async getCommentOptions(context) {
    const standing = await standingOf(context, context.actor.principal);
    return {
      people: await readColleagues(context.sql, context.orgId, standing),
      can_be_internal: standing.staff !== null,
      internal_by_default: standing.isServingCustomer,
    };
  },
};
