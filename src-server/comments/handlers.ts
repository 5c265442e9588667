import { requireRight } from '../../src-shared/access/rights.ts';
import type { commentCalls } from '../../src-shared/comments/calls.ts';
import { write } from '../../src-shared/contract/permissions.ts';
import { listActivity } from '../activity/activity.ts';
import type { Handlers } from '../http/handler.ts';
import { findIncident } from '../incidents/queries.ts';
import { addComments } from './commands.ts';

export const commentHandlers: Handlers<typeof commentCalls> = {
  async listIncidentActivity(context, { params, query }) {
    await findIncident(context, params.id);
    return listActivity(context, params.id, query);
  },

  commentOnIncident: (context, { params, body }) =>
    context.command(async (command) => {
      requireRight(command, write((await findIncident(command, params.id)).module));
      const [id = ''] = await addComments(command, 'incident', [params.id], body.comment);
      return { id };
    }),
};
