import { z } from 'zod';
import { ById, defineCall, Done, Id, Instant, text } from '../contract/call.ts';
import { pageOf, Paging } from '../contract/lists.ts';
import { read, write } from '../contract/permissions.ts';

export const NewHandover = z.object({
  to: Id.describe('The next analyst'),
  note: text(20_000).default(''),
  reassign: z.boolean().default(true).describe("Give them the caller's open incidents and events"),
});
export type NewHandover = z.output<typeof NewHandover>;

export const Handover = z.object({
  id: Id,
  from: Id.nullable(),
  from_name: z.string().nullable(),
  to: Id.nullable(),
  to_name: z.string().nullable(),
  note: z.string(),
  created_at: Instant,
  accepted_at: Instant.nullable(),
});
export type Handover = z.output<typeof Handover>;

export const HandoverDetail = Handover.extend({
  reassigned: z.int().describe('Of the incidents that the caller may see'),
  kept: z.int().describe('Those that the next analyst could not be given'),
  events_reassigned: z.int(),
  events_kept: z.int(),
  incidents: z
    .array(
      z.object({
        incident_id: Id,
        incident_display_id: z.string(),
        org_id: Id,
        customer: z.string(),
        title: z.string(),
        kept_because: z.string().nullable(),
      }),
    )
    .describe('At most 500, the kept ones first'),
});
export type HandoverDetail = z.output<typeof HandoverDetail>;

export const handoverCalls = {
  listHandovers: defineCall({
    summary: "An organisation's hand-overs, newest first",
    method: 'GET',
    path: '/api/v2/hand-overs',
    permission: read('incidents'),
    query: Paging,
    reply: pageOf(Handover),
  }),
  getHandover: defineCall({
    summary: 'One hand-over, with the incidents that it reassigned and those that it could not',
    method: 'GET',
    path: '/api/v2/hand-overs/{id}',
    permission: read('incidents'),
    spansCustomers: true,
    params: ById,
    reply: HandoverDetail,
  }),
  handOver: defineCall({
    summary:
      "Hand over to the next analyst, here and in this organisation's subgroups and customers",
    method: 'POST',
    path: '/api/v2/hand-overs',
    permission: write('incidents'),
    body: NewHandover,
    reply: ById,
  }),
  acceptHandover: defineCall({
    summary: 'Accept a hand-over that was made to the caller',
    method: 'POST',
    path: '/api/v2/hand-overs/{id}/accept',
    permission: write('incidents'),
    params: ById,
    reply: Done,
  }),
};
