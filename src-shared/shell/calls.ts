import { z } from 'zod';
import { defineCall, Instant } from '../contract/call.ts';
import { pageOf, Paging } from '../contract/lists.ts';
import { launcher, read, signedIn } from '../contract/permissions.ts';
import { Job } from '../jobs/calls.ts';
import { overviewCalls } from '../overview/calls.ts';
import { portalCalls } from '../portal/calls.ts';
import { recordingCalls } from '../recordings/calls.ts';

export const ReleaseNote = z.object({
  version: z.string(),
  summary: z.string(),
  sections: z.array(z.object({ title: z.string(), items: z.array(z.string()) })),
});
export type ReleaseNote = z.output<typeof ReleaseNote>;

export const shellCalls = {
  ...overviewCalls,
  ...portalCalls,
  ...recordingCalls,
  listReleaseNotes: defineCall({
    summary: "What each of this server's releases brought, newest first",
    method: 'GET',
    path: '/api/auth/release-notes',
    permission: signedIn,
    query: Paging,
    reply: pageOf(ReleaseNote),
  }),
  countUnfinishedJobs: defineCall({
    summary: 'How many jobs stopping this server would interrupt',
    method: 'GET',
    path: '/api/v2/monitoring/unfinished',
    permission: launcher,
    reply: z.object({ jobs: z.int() }),
  }),
  listCaughtUpJobs: defineCall({
    summary: 'The jobs that were waiting or running at some time in a period',
    method: 'GET',
    path: '/api/v2/monitoring/caught-up',
    permission: read('jobs'),
    query: Paging.extend({ from_date: Instant, to_date: Instant }),
    reply: pageOf(Job),
  }),
};
