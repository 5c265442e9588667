import { z } from 'zod';
import { ById, defineCall, Done, Id, Instant, text } from '../contract/call.ts';
import { pageOf, Paging, SortOrder } from '../contract/lists.ts';
import { providerAdmin, read } from '../contract/permissions.ts';

const MEGABYTE = 1024 * 1024;

export const RECORDING_LIMITS = {
  /** Escaped as a JSON string, a part still fits in a request. */
  partBytes: 2 * MEGABYTE,
  /** A player holds a whole recording in memory. A window that fills one starts another. */
  recordingBytes: 20 * MEGABYTE,
  parts: 500,
  /** As stored, which is compressed. */
  organisationBytes: 500 * MEGABYTE,
  days: 30,
} as const;

export const Recording = z.object({
  id: Id,
  org_id: Id,
  org_name: z.string(),
  user_name: z.string(),
  started_at: Instant,
  ended_at: Instant.describe('When its latest part arrived'),
  parts: z.int(),
  stored_bytes: z.int(),
});
export type Recording = z.output<typeof Recording>;

export const RecordingSort = z.enum(['started_at', 'stored_bytes']);

const Part = z.object({ events: z.string().describe('A JSON array of rrweb events') });
const InOrganisation = ById.extend({ org_id: Id });

export const recordingCalls = {
  startRecording: defineCall({
    summary: 'Start recording a window, if the organisation has the session recorder on',
    method: 'POST',
    path: '/api/v2/recordings',
    permission: read('access'),
    reply: ById,
  }),
  appendToRecording: defineCall({
    summary: 'Add the next part to your own recording; sending a part again changes nothing',
    method: 'POST',
    path: '/api/v2/recordings/{id}/parts',
    permission: read('access'),
    params: ById,
    body: Part.extend({ position: z.int().min(0) }),
    reply: Done,
  }),
  listRecordings: defineCall({
    summary: "Every organisation's session recordings",
    method: 'GET',
    path: '/api/v2/recordings',
    permission: providerAdmin,
    query: Paging.extend({
      search: text(200).optional().describe("In the user's and the organisation's names"),
      sort_by: RecordingSort.default('started_at'),
      order_by: SortOrder.default('desc'),
    }),
    reply: pageOf(Recording),
  }),
  replayRecording: defineCall({
    summary: "A recording's parts, which are untrusted; the organisation's log says who watched",
    method: 'POST',
    path: '/api/v2/organisations/{org_id}/recordings/{id}/replay',
    permission: providerAdmin,
    params: InOrganisation,
    reply: z.object({ parts: z.array(Part) }),
  }),
  deleteRecording: defineCall({
    summary: 'Delete a recording',
    method: 'DELETE',
    path: '/api/v2/organisations/{org_id}/recordings/{id}',
    permission: providerAdmin,
    params: InOrganisation,
    reply: Done,
  }),
};
