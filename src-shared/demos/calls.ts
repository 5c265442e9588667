import { z } from 'zod';
import { ById, defineCall, Id, Instant, text } from '../contract/call.ts';
import { Entries } from '../contract/fields.ts';
import { pageOf, Paging } from '../contract/lists.ts';
import { providerAdmin, providerStaff, read } from '../contract/permissions.ts';
import { ModuleKey } from '../events/modules.ts';
import { EmailList } from '../members/emails.ts';
import { InOrganisation } from '../organisations/organisation.ts';

export const DemoStatus = z.enum(['new', 'scheduled', 'closed']);
export type DemoStatus = z.output<typeof DemoStatus>;

export const NewDemoRequest = z.object({
  org_id: Id.optional().describe("Must be the path's"),
  uid: Id.optional().describe('Must be your own'),
  menu_key: ModuleKey.optional(),
  uuids: Entries.pipe(z.array(Id).max(50)).default([]).describe('Members who want to attend'),
  other_emails: EmailList.default([]),
  comment: text(2000).default(''),
});
export type NewDemoRequest = z.output<typeof NewDemoRequest>;

export const DemoRequest = z.object({
  id: Id,
  org_id: Id,
  org_name: z.string(),
  menu_key: ModuleKey.nullable(),
  requested_by: z.string().describe('An e-mail address'),
  attendees: z.array(z.string()),
  comment: z.string(),
  status: DemoStatus,
  created_at: Instant,
});
export type DemoRequest = z.output<typeof DemoRequest>;

export const demoCalls = {
  requestDemo: defineCall({
    summary: "Ask the provider's staff for a demo. It works in an expired organisation too",
    method: 'POST',
    path: '/api/v2/user/schedule-demo/{org_id}',
    permission: read('organisation'),
    params: InOrganisation,
    body: NewDemoRequest,
    reply: ById,
  }),
  listDemoRequests: defineCall({
    summary: "Every customer's demo requests, the latest first",
    method: 'GET',
    path: '/api/v2/provider/demo-requests',
    permission: providerStaff,
    query: Paging.extend({ status: DemoStatus.optional() }),
    reply: pageOf(DemoRequest),
  }),
  setDemoStatus: defineCall({
    summary: 'Say how far a demo request has come',
    method: 'PUT',
    path: '/api/v2/provider/demo-requests/{id}',
    permission: providerAdmin,
    params: ById,
    body: z.object({ status: DemoStatus }),
    reply: ById,
  }),
};
