import { requireRight } from '../../src-shared/access/rights.ts';
import type { commentCalls } from '../../src-shared/comments/calls.ts';
import type { CommentSubject } from '../../src-shared/comments/comment.ts';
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
import type { Command } from '../storage/command.ts';
import type { Row } from '../storage/rows.ts';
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

async function whyNoComments(
  command: Command,
  record: Row<'incidents'> | Row<'events'>,
): Promise<string | undefined> {
  if ('merged_into' in record) return whyFrozen(record);
  const incidents = await readIncidentsOf(command, [record]);
  return incidents.get(record.incident_id)?.archived ? ARCHIVED_EVENT : undefined;
}

function handlersFor(kind: CommentSubject): SubjectHandlers {
  const find = kind === 'incident' ? findIncident : findEvent;
  async function requireChangeable(
    viewer: Viewer,
    id: string,
  ): Promise<Row<'incidents'> | Row<'events'>> {
    const record = await find(viewer, id);
    requireRight(viewer, write(record.module));
    return record;
  }
  return {
    async list(context, { params, query }) {
      await find(context, params.id);
      return listTrail(context, params.id, query);
    },

    add: (context, { params, body }) =>
      context.command(async (command) => {
        const record = await requireChangeable(command, params.id);
        const frozen = await whyNoComments(command, record);
        if (frozen) throw refusal('wrong_state', frozen);
        const [id = ''] = await addComments(command, kind, [params.id], body.comment, body);
        await attach(command, id, body.attachments);
        return { id };
      }),

    edit: (context, { params, body }) =>
      context.command(async (command) => {
        await requireChangeable(command, params.id);
        await editComment(command, await findComment(command, params.id, params.comment_id), body);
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

  async getCommentOptions(context) {
    const standing = await standingOf(context, context.actor.principal);
    return {
      people: await readColleagues(context.sql, context.orgId, standing),
      can_be_internal: standing.staff !== null,
      internal_by_default: standing.isServingCustomer,
    };
  },
};
