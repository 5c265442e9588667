import { UNFINISHED } from '../../src-shared/jobs/calls.ts';
import type { shellCalls } from '../../src-shared/shell/calls.ts';
import type { Handlers } from '../http/handler.ts';
import { presentJob } from '../jobs/queue.ts';
import { overviewHandlers } from '../overview/handlers.ts';
import { portalHandlers } from '../portal/handlers.ts';
import { recordingHandlers } from '../recordings/handlers.ts';
import { countOf, readPage } from '../storage/queries.ts';
import { RELEASE_NOTES } from './release-notes.ts';

export const shellHandlers: Handlers<typeof shellCalls> = {
  ...overviewHandlers,
  ...portalHandlers,
  ...recordingHandlers,

  listReleaseNotes: async (_context, { query: { page, limit } }) => ({
    items: RELEASE_NOTES.slice((page - 1) * limit, page * limit),
    total: RELEASE_NOTES.length,
    page,
    limit,
  }),

  countUnfinishedJobs: async ({ sql }) => ({
    jobs: await countOf(sql.selectFrom('jobs').where('state', 'in', UNFINISHED)),
  }),

  listCaughtUpJobs: ({ sql, orgId }, { query }) =>
    readPage(
      sql
        .selectFrom('jobs')
        .selectAll()
        .where('org_id', '=', orgId)
        .where('created_at', '<=', Date.parse(query.to_date))
        .where((job) =>
          job('finished_at', 'is', null).or('finished_at', '>', Date.parse(query.from_date)),
        )
        .orderBy('id'),
      query,
      (rows) => rows.map(presentJob),
    ),
};
