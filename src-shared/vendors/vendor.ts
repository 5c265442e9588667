import { z } from 'zod';
import { Id, Instant, text } from '../contract/call.ts';
import { Entries } from '../contract/fields.ts';
import { Magnitude } from '../events/magnitude.ts';
import { EmailList } from '../members/emails.ts';
import { Email } from '../members/member.ts';
import { ScanDepth, ScanState } from '../scans/scan.ts';
import { Deduction, Rating } from './score.ts';

export const VendorKind = z.enum(['vendor', 'peer']);
export type VendorKind = z.output<typeof VendorKind>;

export const MOST_VENDORS = 2000;
export const MOST_UPLOADED_VENDORS = 500;
export const MOST_DOMAINS = 20;
export const MOST_CONTACTS = 20;
export const MOST_COMPARED = 12;

export const VendorStatus = z.enum(['enabled', 'disabled', 'discontinued']);
export type VendorStatus = z.output<typeof VendorStatus>;

export const STATUS_NAMES: Record<VendorStatus, string> = {
  enabled: 'Enabled',
  disabled: 'Disabled',
  discontinued: 'Discontinued',
};

export const NEXT_STATUSES: Record<VendorStatus, VendorStatus[]> = {
  enabled: ['disabled', 'discontinued'],
  disabled: ['enabled', 'discontinued'],
  discontinued: [],
};

export const Assessment = z.enum(['one-time', 'continuous']);
export type Assessment = z.output<typeof Assessment>;

export const ASSESSMENT_NAMES: Record<Assessment, string> = {
  'one-time': 'One-time',
  continuous: 'Continuous',
};

export const VendorName = text(100).min(1, 'Name Required');
const TypedDomain = text(300).min(1, 'Enter a domain such as vendor.example');
export const FurtherDomains = Entries.pipe(
  z.array(TypedDomain).max(MOST_DOMAINS - 1, `At most ${MOST_DOMAINS} domains in all`),
);
const ContactEmails = EmailList.transform((emails) => [...new Set(emails)]).refine(
  (emails) => emails.length <= MOST_CONTACTS,
  `At most ${MOST_CONTACTS} contacts`,
);

export const NewVendor = z.object({
  name: VendorName,
  domain: TypedDomain.describe('A domain, or any URL or host under it'),
  further_domains: FurtherDomains.default([]),
  assessment: Assessment.default('continuous'),
  is_subsidiary: z.boolean().default(false),
  emails: ContactEmails.default([]).describe('Its contacts. They are not invited yet'),
});
export type NewVendor = z.output<typeof NewVendor>;

/** A peer is one too, of the other kind. */
export const Vendor = Rating.extend({
  id: Id.describe('Also the organisation that holds its incidents, events and scans'),
  kind: VendorKind,
  name: z.string(),
  domain: z.string(),
  status: VendorStatus,
  assessment: Assessment,
  is_subsidiary: z.boolean(),
  is_comprehensive: z.boolean().describe('Its subdomains are looked for. True of every vendor'),
  depth: ScanDepth.describe('Active once it has consented for a domain'),
  findings: z.record(Magnitude.extract(['high', 'medium', 'low']), z.int()),
  change: z.int().nullable().describe('Since the score before this one'),
  last_scan: z.object({ id: Id, state: ScanState, at: Instant }).nullable(),
  next_scan_at: Instant.nullable(),
  scan_note: z.string().nullable().describe('Why its monthly scan did not start'),
  revision: z.int(),
  created_at: Instant,
});
export type Vendor = z.output<typeof Vendor>;

export const InvitationState = z.enum(['not-initialised', 'unverified', 'rejected', 'verified']);
export type InvitationState = z.output<typeof InvitationState>;

export const INVITATION_STATES: Record<InvitationState, { name: string; meaning: string }> = {
  'not-initialised': { name: 'Not initialised', meaning: 'Not invited yet, so has no access.' },
  unverified: { name: 'Unverified', meaning: 'Invited. The address can still be changed.' },
  rejected: { name: 'Rejected', meaning: 'Declined the invitation.' },
  verified: { name: 'Verified', meaning: 'Can use the vendor portal.' },
};

export const ContactFields = z.object({ email: Email, designation: text(100).default('') });
export type ContactFields = z.output<typeof ContactFields>;

export const Contact = z.object({
  id: Id,
  email: z.string(),
  designation: z.string(),
  name: z.string().nullable(),
  state: InvitationState,
  reason: z.string().nullable().describe('Why they rejected it'),
  expires_at: Instant.nullable(),
});
export type Contact = z.output<typeof Contact>;

export const VendorDomain = z.object({
  domain: z.string(),
  consent: z.object({ by: z.string().nullable(), at: Instant }).nullable(),
});
export type VendorDomain = z.output<typeof VendorDomain>;

export const Scorecard = Vendor.extend({
  deductions: z.array(Deduction),
  history: z.array(z.object({ at: Instant, score: z.int().nullable() })),
  gaps: z.array(z.string()).describe('What its last scan could not check, and why'),
  domains: z.array(VendorDomain),
  contacts: z.array(Contact),
});
export type Scorecard = z.output<typeof Scorecard>;

export const Stance = z.enum(['fixed', 'will-fix', 'accepted', 'disputed']);
export type Stance = z.output<typeof Stance>;

/** `rescan` is a request, and has no text. */
export const AnswerKind = z.enum([...Stance.options, 'rescan']);
export type AnswerKind = z.output<typeof AnswerKind>;

export const ANSWER_NAMES: Record<AnswerKind, string> = {
  fixed: 'Fixed',
  'will-fix': 'Will fix',
  accepted: 'Risk accepted',
  disputed: 'Disputed',
  rescan: 'Asked for a rescan',
};

const Answer = z.object({
  id: Id,
  kind: AnswerKind,
  text: z.string(),
  by: z.string().nullable(),
  at: Instant,
});
type Answer = z.output<typeof Answer>;

/** What the checks found, with nothing of how the customer works on it. */
export const Finding = z.object({
  id: Id.describe("Its latest event's"),
  issue: z.string(),
  title: z.string(),
  magnitude: Magnitude,
  host: z.string().nullable(),
  port: z.int().nullable(),
  why: z.string().nullable(),
  evidence: z.array(z.object({ label: z.string(), text: z.string() })),
  state: z.enum(['open', 'rescanning', 'closed']),
  last_seen_at: Instant,
  answers: z.array(Answer),
  rescan: z.object({ result: z.string(), at: Instant }).nullable(),
});
export type Finding = z.output<typeof Finding>;

export const Usage = z.object({ used: z.int(), quota: z.int().nullable() });
export type Usage = z.output<typeof Usage>;

export const NO_PEER_COMPARISON = 'Peer Comparison is not part of your current license.';
export const NO_VENDOR_PRODUCT = 'Vendor monitoring is not part of your current license.';
