import { z } from 'zod';
import { ById, defineCall, Done, Id, text } from '../contract/call.ts';
import { pageOf, Paging } from '../contract/lists.ts';
import { anyone, signedIn } from '../contract/permissions.ts';
import { NewAccount } from '../invitations/calls.ts';
import { Rating } from './score.ts';
import { Finding, Stance, VendorDomain } from './vendor.ts';

const INVITATIONS = '/api/v2/vendor-invitations';
const PORTAL = '/api/v2/vendor-portal';
const FINDING = `${PORTAL}/{id}/findings/{finding_id}`;

export const RESCAN_PAUSE_MINUTES = 10;

const WithToken = z.object({ token: z.string().min(1).max(200) });
const OfFinding = ById.extend({ finding_id: Id });
const byLink = { method: 'POST', permission: anyone, requestsPerMinute: 60 } as const;

export const Rejection = z.object({ reason: text(500).min(1, 'Give a reason') });

export const NewAnswer = z.object({
  kind: Stance,
  text: text(4000).min(10, 'At least 10 characters'),
});
export type NewAnswer = z.output<typeof NewAnswer>;

export const PortalDomain = VendorDomain.extend({
  record: z
    .object({ name: z.string(), text: z.string() })
    .nullable()
    .describe('The TXT record that consent needs, unless a mailed address at the domain is proof'),
});
export type PortalDomain = z.output<typeof PortalDomain>;

/** A vendor as its own people see it. Of the customer it holds the name alone. */
export const Portal = Rating.extend({
  id: Id,
  name: z.string(),
  client: z.string(),
  is_paused: z.boolean().describe('It is not being scanned, so nothing can be answered'),
  domains: z.array(PortalDomain),
});
export type Portal = z.output<typeof Portal>;

export const vendorPortalCalls = {
  lookAtVendorInvitation: defineCall({
    ...byLink,
    summary: 'What an invitation to the vendor portal is for',
    path: `${INVITATIONS}/look`,
    body: WithToken,
    reply: z.object({
      email: z.string(),
      has_account: z.boolean(),
      vendor: z.string(),
      client: z.string(),
    }),
  }),
  joinAsVendor: defineCall({
    ...byLink,
    summary: 'Accept it by making an account. It never touches one that exists',
    path: `${INVITATIONS}/join`,
    body: WithToken.extend(NewAccount.shape),
    reply: Done,
  }),
  rejectVendorInvitation: defineCall({
    ...byLink,
    summary: 'Decline it, with a reason',
    path: `${INVITATIONS}/reject`,
    body: WithToken.extend(Rejection.shape),
    reply: Done,
  }),
  acceptVendorInvitation: defineCall({
    summary: 'Accept one that was made out to the signed-in user',
    method: 'POST',
    path: `${INVITATIONS}/accept`,
    permission: signedIn,
    body: WithToken,
    reply: Done,
  }),
  listPortals: defineCall({
    summary: 'The vendors that the signed-in user is a verified contact of',
    method: 'GET',
    path: PORTAL,
    permission: signedIn,
    reply: z.object({ items: z.array(Portal) }),
  }),
  listPortalFindings: defineCall({
    summary: "That vendor's own findings, the open and the worst first",
    method: 'GET',
    path: `${PORTAL}/{id}/findings`,
    permission: signedIn,
    params: ById,
    query: Paging,
    reply: pageOf(Finding),
  }),
  answerFinding: defineCall({
    summary: 'Answer a finding. The customer sees the answer, and decides',
    method: 'POST',
    path: `${FINDING}/answers`,
    permission: signedIn,
    params: OfFinding,
    body: NewAnswer,
    reply: Done,
  }),
  askForRescan: defineCall({
    summary: 'Have a finding looked for again',
    method: 'POST',
    path: `${FINDING}/rescans`,
    permission: signedIn,
    params: OfFinding,
    reply: Done,
  }),
  setVendorConsent: defineCall({
    summary: 'Give or withdraw consent to active checks of a domain',
    method: 'PUT',
    path: `${PORTAL}/{id}/consent`,
    permission: signedIn,
    params: ById,
    body: z.object({ domain: text(253), consents: z.boolean() }),
    reply: Done,
  }),
};
