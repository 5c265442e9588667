import { z } from 'zod';
import { defineCall } from '../contract/call.ts';
import { read, write } from '../contract/permissions.ts';
import { SlaPolicy } from './policy.ts';

export const Sla = z.object({
  policy: SlaPolicy.nullable().describe('The one in force'),
  inherited_from: z.string().nullable().describe('The name of the parent or MSSP, if it is theirs'),
  revision: z.int().describe("Of the organisation's own policy; 0 while it has none"),
  followers: z.int().describe('The customers and subgroups that have no policy nearer to them'),
});
export type Sla = z.output<typeof Sla>;

export const slaCalls = {
  getSla: defineCall({
    summary: "The SLA policy that the organisation's incidents follow",
    method: 'GET',
    path: '/api/v2/sla',
    permission: read('organisation'),
    reply: Sla,
  }),
  setSla: defineCall({
    summary: "Set the organisation's own SLA policy, or with null go back to the inherited one",
    method: 'PUT',
    path: '/api/v2/sla',
    permission: write('organisation'),
    body: z.strictObject({
      policy: SlaPolicy.nullable(),
      revision: z.int().min(0).optional().describe('Left out, it overwrites without a conflict'),
    }),
    reply: Sla,
  }),
};
