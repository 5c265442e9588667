import { z } from 'zod';
import { ActivityEntry } from '../activity/activity.ts';
import { ById, defineCall } from '../contract/call.ts';
import { pageOf, Paging } from '../contract/lists.ts';
import { read, write } from '../contract/permissions.ts';
import { CommentText } from '../incidents/incident.ts';

export const commentCalls = {
  commentOnIncident: defineCall({
    summary: 'Add a comment',
    method: 'POST',
    path: '/api/v2/incidents/{id}/comments',
    permission: write('incidents'),
    params: ById,
    body: z.object({ comment: CommentText }),
    reply: ById,
  }),
  listIncidentActivity: defineCall({
    summary: "An incident's changes and comments, newest first",
    method: 'GET',
    path: '/api/v2/incidents/{id}/activity',
    permission: read('incidents'),
    params: ById,
    query: Paging,
    reply: pageOf(ActivityEntry),
  }),
};
