import { z } from 'zod';
import { ById, defineCall, Done, Id, Instant, text } from '../contract/call.ts';
import { oneOrMany, pageOf, Paging, SortOrder } from '../contract/lists.ts';
import { read, write } from '../contract/permissions.ts';
import { Range, RangeZone } from '../dashboards/period.ts';
import { Job } from '../jobs/calls.ts';
import { Certificate, CertificateFields } from './certificate.ts';
import { TakedownStatus } from './lifecycle.ts';
import { Delivery, NoticeText, Recipient, RecipientRole } from './notice.ts';
import { NewTakedown, RequestResult, Takedown, TakedownDetail } from './takedown.ts';
import { TakedownSettings } from './templates.ts';

const TAKEDOWNS = '/api/v2/takedowns';
const NOTICE = `${TAKEDOWNS}/{id}/notices/{notice_id}`;
const CERTIFICATES = '/api/v2/takedown-certificates';

export const MOST_AT_ONCE = 500;

const Ids = z.array(Id).max(MOST_AT_ONCE, `At most ${MOST_AT_ONCE} at once`);
const OfNotice = ById.extend({ notice_id: Id });
const Results = z.object({ results: z.array(RequestResult) });
const Named = z.object({ name: text(255).min(1) });

export const TakedownSort = z.enum(['number', 'priority', 'status', 'host']);

export const TakedownListRequest = Paging.extend({
  status: oneOrMany(TakedownStatus),
  search: text(2000).default(''),
  event_id: Id.optional(),
  incident_id: Id.optional(),
  requested: Range.optional(),
  completed: Range.optional(),
  time_zone: RangeZone,
  sort_by: TakedownSort.default('number'),
  order_by: SortOrder.default('desc'),
});
export type TakedownListRequest = z.output<typeof TakedownListRequest>;

export const Move = z.object({
  status: TakedownStatus,
  reason: text(2000).default('').describe('Needed for all but an approval'),
});
export type Move = z.output<typeof Move>;

export const Reply = z.object({
  state: z.enum(['replied', 'acted', 'declined']),
  text: text(20_000).default(''),
  ticket: text(100).default(''),
});
export type Reply = z.output<typeof Reply>;

export const Approval = z.object({
  delivery: Delivery,
  revision: z.int().describe('Of the text that was read'),
  ticket: text(100).default(''),
});
export type Approval = z.output<typeof Approval>;

export const ProviderTime = z.object({
  name: z.string(),
  role: RecipientRole,
  notices: z.int(),
  completed: z.int(),
  median: z.int().nullable().describe('Milliseconds from its first notice to finally offline'),
});
export type ProviderTime = z.output<typeof ProviderTime>;

const Upload = z
  .object({ id: Id, name: z.string(), by: z.string(), at: Instant })
  .extend(Results.shape);

const changing = { method: 'POST', permission: write('takedowns'), reply: TakedownDetail } as const;

export const takedownCalls = {
  listTakedowns: defineCall({
    summary: 'Takedowns',
    method: 'POST',
    path: `${TAKEDOWNS}/list`,
    permission: read('takedowns'),
    body: TakedownListRequest,
    reply: pageOf(Takedown),
  }),
  getTakedownsByIds: defineCall({
    summary: 'Takedowns by their ids',
    method: 'POST',
    path: `${TAKEDOWNS}/takedown/ids`,
    permission: read('takedowns'),
    body: z.object({ ids: Ids }),
    reply: z.object({ items: z.array(Takedown) }),
  }),
  getTakedown: defineCall({
    summary: 'A takedown with its notices, evidence and timeline',
    method: 'GET',
    path: `${TAKEDOWNS}/{id}`,
    permission: read('takedowns'),
    params: ById,
    reply: TakedownDetail,
  }),
  getTakedownStanding: defineCall({
    summary: "The credits that are left, and the subgroups' requests that wait for approval",
    method: 'GET',
    path: `${TAKEDOWNS}/standing`,
    permission: read('takedowns'),
    spansCustomers: true,
    reply: z.object({
      credits: z.int().nullable().describe('Null is unlimited'),
      waiting: z.array(z.object({ org_id: Id, name: z.string(), total: z.int() })),
    }),
  }),
  listProviderTimes: defineCall({
    summary: 'How long each recipient of notices has taken',
    method: 'GET',
    path: `${TAKEDOWNS}/providers`,
    permission: read('takedowns'),
    reply: z.object({ items: z.array(ProviderTime) }),
  }),

  requestTakedown: defineCall({
    summary: 'Request the takedown of an address, or join the one that it has',
    method: 'POST',
    path: TAKEDOWNS,
    permission: write('takedowns'),
    body: NewTakedown.strict(),
    reply: RequestResult,
  }),
  requestTakedownsOf: defineCall({
    summary: "Request the takedown of events' addresses, or of an incident's open events'",
    method: 'POST',
    path: `${TAKEDOWNS}/of-findings`,
    permission: write('takedowns'),
    body: z.strictObject({ event_ids: Ids.default([]), incident_id: Id.optional() }),
    reply: Results,
  }),
  uploadTakedowns: defineCall({
    summary: 'Request a takedown for each row of a table',
    method: 'POST',
    path: `${TAKEDOWNS}/uploads`,
    permission: write('takedowns'),
    query: Named,
    body: 'bytes',
    reply: Upload,
  }),
  listTakedownUploads: defineCall({
    summary: 'The bulk upload history, the newest first',
    method: 'GET',
    path: `${TAKEDOWNS}/uploads`,
    permission: read('takedowns'),
    query: Paging,
    reply: pageOf(Upload),
  }),
  moveTakedown: defineCall({
    ...changing,
    summary: "Change a takedown's status",
    path: `${TAKEDOWNS}/{id}/status`,
    params: ById,
    body: Move.strict(),
  }),
  moveTakedowns: defineCall({
    summary: 'Change the status of several; each that is refused says why',
    method: 'POST',
    path: `${TAKEDOWNS}/bulk`,
    permission: write('takedowns'),
    body: Move.extend({ ids: Ids.min(1) }).strict(),
    reply: z.object({
      changed: z.int(),
      refused: z.array(z.object({ id: Id, message: z.string() })),
    }),
  }),
  checkTakedown: defineCall({
    ...changing,
    summary: 'Have the address checked now',
    path: `${TAKEDOWNS}/{id}/check`,
    params: ById,
  }),
  noteTakedown: defineCall({
    ...changing,
    summary: 'Add a note to the timeline; all who can read the takedown see it',
    path: `${TAKEDOWNS}/{id}/notes`,
    params: ById,
    body: z.strictObject({ text: text(5000).min(1, 'Write a note') }),
  }),
  addTakedownEvidence: defineCall({
    ...changing,
    summary: "Add an analyst's screenshot or PDF to the evidence",
    path: `${TAKEDOWNS}/{id}/evidence`,
    params: ById,
    query: Named,
    body: 'bytes',
  }),
  getTakedownPicture: defineCall({
    summary: 'A picture among the evidence',
    method: 'GET',
    path: `${TAKEDOWNS}/{id}/evidence/{item_id}`,
    permission: read('takedowns'),
    params: ById.extend({ item_id: Id }),
    reply: z.object({ data_url: z.string() }),
  }),
  requestTakedownFile: defineCall({
    summary:
      'Start a job that makes an evidence pack, a notice as .eml, or a copy of a certificate',
    method: 'POST',
    path: `${TAKEDOWNS}/files`,
    permission: read('takedowns'),
    body: z.strictObject({ of: z.enum(['takedown', 'notice', 'certificate']), id: Id }),
    reply: Job,
  }),

  addNotice: defineCall({
    ...changing,
    summary: 'Draft a notice to another recipient',
    path: `${TAKEDOWNS}/{id}/notices`,
    params: ById,
    body: Recipient.strict(),
  }),
  editNotice: defineCall({
    ...changing,
    summary: 'Change a draft',
    method: 'PUT',
    path: NOTICE,
    params: OfNotice,
    body: NoticeText.extend({ revision: z.int() }).strict(),
  }),
  discardNotice: defineCall({
    ...changing,
    summary: 'Discard a draft',
    method: 'DELETE',
    path: NOTICE,
    params: OfNotice,
  }),
  approveNotice: defineCall({
    ...changing,
    summary: 'Approve a draft, for Picket to mail or as sent by other means',
    path: `${NOTICE}/approval`,
    params: OfNotice,
    body: Approval.strict(),
  }),
  recordReply: defineCall({
    ...changing,
    summary: "Record a recipient's reply",
    path: `${NOTICE}/replies`,
    params: OfNotice,
    body: Reply.strict(),
  }),

  getTakedownSettings: defineCall({
    summary: 'The sender identity, the templates, and how addresses are watched',
    method: 'GET',
    path: '/api/v2/takedown-settings',
    permission: read('takedowns'),
    reply: TakedownSettings.extend({
      sender_address: z.string().nullable(),
      subgroups: z.array(z.object({ id: Id, name: z.string(), has_authority: z.boolean() })),
    }),
  }),
  setTakedownSettings: defineCall({
    summary: 'Replace those, and say which subgroups need no approval',
    method: 'PUT',
    path: '/api/v2/takedown-settings',
    permission: write('organisation'),
    body: TakedownSettings.extend({ authorised_ids: Ids.default([]) }).strict(),
    reply: Done,
  }),

  listCertificates: defineCall({
    summary: 'Trademark certificates and letters of authorisation',
    method: 'GET',
    path: CERTIFICATES,
    permission: read('takedowns'),
    reply: z.object({ items: z.array(Certificate) }),
  }),
  addCertificate: defineCall({
    summary: 'Upload one, as a PDF or an image of up to 10 MB',
    method: 'POST',
    path: CERTIFICATES,
    permission: write('takedowns'),
    query: CertificateFields.extend(Named.shape),
    body: 'bytes',
    reply: Certificate,
  }),
  editCertificate: defineCall({
    summary: "Replace a certificate's details",
    method: 'PUT',
    path: `${CERTIFICATES}/{id}`,
    permission: write('takedowns'),
    params: ById,
    body: CertificateFields.strict(),
    reply: Certificate,
  }),
  removeCertificate: defineCall({
    summary: 'Delete a certificate',
    method: 'DELETE',
    path: `${CERTIFICATES}/{id}`,
    permission: write('takedowns'),
    params: ById,
    reply: Done,
  }),
};
