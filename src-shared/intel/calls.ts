import { z } from 'zod';
import { ById, defineCall, Done, Id, Instant, text } from '../contract/call.ts';
import { Switch } from '../contract/fields.ts';
import { pageOf, Paging, SortOrder } from '../contract/lists.ts';
import { read, write } from '../contract/permissions.ts';
import { Range, RangeZone } from '../dashboards/period.ts';
import { IncidentFilter } from '../incidents/lists.ts';
import { Feed, FeedChange, NewFeed } from './feeds.ts';
import {
  Entity,
  EntityDetail,
  EntityKind,
  FeedItem,
  FeedItemDetail,
  FeedMenu,
  Indicator,
  IndicatorDetail,
  IndicatorType,
  MailFrequency,
  Match,
  ResearchFields,
  Shelf,
  Vulnerability,
  VulnerabilityDetail,
} from './intel.ts';
import { Tlp } from './tlp.ts';

const Search = z.object({
  search: text(1000).optional(),
  relevant: Switch.optional().describe('Only what is about the organisation'),
});
const Listing = Paging.extend({ ...Search.shape, order_by: SortOrder.default('desc') });

const ranged = (
  of: string,
): { range: z.ZodOptional<typeof Range>; time_zone: typeof RangeZone } => ({
  range: Range.optional().describe(`${of}, as a dashboard's range`),
  time_zone: RangeZone,
});

export const ItemSort = z.enum(['published_at', 'title', 'source']);
export const ItemListing = Listing.extend({
  shelf: Shelf.default('feeds'),
  menu: FeedMenu.optional(),
  source: text(200).optional(),
  days: z.coerce.number<number>().int().min(1).max(36_500).optional(),
  ...ranged('When it was published'),
  sort_by: ItemSort.default('published_at'),
});
export type ItemListing = z.output<typeof ItemListing>;

export const EntitySort = z.enum(['name', 'country', 'first_seen_at', 'last_seen_at']);
export const EntityListing = Listing.omit({ relevant: true }).extend({
  kind: EntityKind,
  menu: FeedMenu.optional().describe('Only those that an item of this menu names'),
  tactic: text(100).optional().describe('Only the techniques of this one, as `initial-access`'),
  deprecated: Switch.optional().describe('Include those that their publisher has retired'),
  sort_by: EntitySort.default('last_seen_at'),
});
export type EntityListing = z.output<typeof EntityListing>;

export const IndicatorFilter = Search.extend({
  type: IndicatorType.optional(),
  active: Switch.optional().describe('Leave out the revoked, expired and offline'),
  ...ranged('When it was first seen'),
});
export type IndicatorFilter = z.output<typeof IndicatorFilter>;

export const IndicatorSort = z.enum(['first_seen_at', 'value', 'type']);
export const IndicatorListing = Listing.extend({
  ...IndicatorFilter.shape,
  sort_by: IndicatorSort.default('first_seen_at'),
});
export type IndicatorListing = z.output<typeof IndicatorListing>;

export const VulnerabilitySort = z.enum(['kev_added_at', 'published_at', 'cvss', 'epss', 'id']);
export const VulnerabilityListing = Listing.extend({
  only: z.enum(['kev', 'ransomware']).optional(),
  ...ranged('When it was added to KEV'),
  sort_by: VulnerabilitySort.default('kev_added_at'),
});
export type VulnerabilityListing = z.output<typeof VulnerabilityListing>;

const sharing = {
  format: z.enum(['stix', 'csv']),
  tlp: Tlp.describe('Who it is for. Whatever has a stricter marking is left out'),
};
export const IntelExport = z.discriminatedUnion('of', [
  z.object({ of: z.literal('indicators'), ...sharing, filter: IndicatorFilter.prefault({}) }),
  z.object({ of: z.literal('incidents'), ...sharing, filter: IncidentFilter.prefault({}) }),
  z.object({ of: z.literal('research'), id: Id }),
]);
export type IntelExport = z.output<typeof IntelExport>;

export const IntelOverview = z.object({
  totals: z.object({
    feeds: z.int(),
    research: z.int(),
    actors: z.int(),
    malware: z.int(),
    techniques: z.int(),
    indicators: z.int(),
    vulnerabilities: z.int(),
    kev: z.int(),
  }),
  matches: z.array(Match).describe('The latest'),
  match_total: z.int(),
  menus: z
    .array(z.object({ menu: FeedMenu, total: z.int() }))
    .describe('Items of the last 30 days'),
  actors: z.array(z.object({ id: Id, name: z.string(), total: z.int() })),
  exploited: z.array(Vulnerability).describe('The latest additions to KEV'),
  failing_feeds: z.array(z.string()),
  last_arrival_at: Instant.nullable(),
});
export type IntelOverview = z.output<typeof IntelOverview>;

const Subscription = z.object({ menu: FeedMenu, frequency: MailFrequency });
const Subscriptions = z.object({ items: z.array(Subscription) });

const INTEL = '/api/v2/intel';
const reading = { method: 'GET', permission: read('intel') } as const;
const ofOne = { permission: write('intel'), params: ById } as const;

export const intelCalls = {
  getIntelOverview: defineCall({
    ...reading,
    summary: 'What is held, and what of it is about the organisation',
    path: `${INTEL}/overview`,
    reply: IntelOverview,
  }),
  listFeedItems: defineCall({
    ...reading,
    summary: 'Threat feed items, or research reports',
    path: `${INTEL}/items`,
    query: ItemListing,
    reply: pageOf(FeedItem),
  }),
  listFeedItemSources: defineCall({
    ...reading,
    summary: 'Who published the items of a shelf',
    path: `${INTEL}/sources`,
    query: z.object({ shelf: Shelf.default('feeds') }),
    reply: z.object({ items: z.array(z.string()) }),
  }),
  getFeedItem: defineCall({
    ...reading,
    summary: 'An item or a report',
    path: `${INTEL}/items/{id}`,
    params: ById,
    reply: FeedItemDetail,
  }),
  listIntelEntities: defineCall({
    ...reading,
    summary: 'Actors, malware or techniques',
    path: `${INTEL}/entities`,
    query: EntityListing,
    reply: pageOf(Entity),
  }),
  getIntelEntity: defineCall({
    ...reading,
    summary: 'The profile of an actor, a malware family or a technique',
    path: `${INTEL}/entities/{id}`,
    params: ById,
    reply: EntityDetail,
  }),
  listIndicators: defineCall({
    ...reading,
    summary: 'Indicators of compromise',
    path: `${INTEL}/indicators`,
    query: IndicatorListing,
    reply: pageOf(Indicator),
  }),
  lookUpIndicator: defineCall({
    ...reading,
    summary: 'The indicators that name a URL, host, address or hash, defanged or not',
    path: `${INTEL}/look-up`,
    query: z.object({ value: text(8192).min(1) }),
    reply: z.object({ items: z.array(Indicator) }),
  }),
  getIndicator: defineCall({
    ...reading,
    summary: 'An indicator',
    path: `${INTEL}/indicators/{id}`,
    params: ById,
    reply: IndicatorDetail,
  }),
  listVulnerabilities: defineCall({
    ...reading,
    summary: 'CVEs, with their CVSS, EPSS and KEV',
    path: `${INTEL}/vulnerabilities`,
    query: VulnerabilityListing,
    reply: pageOf(Vulnerability),
  }),
  getVulnerability: defineCall({
    ...reading,
    summary: 'A CVE',
    path: `${INTEL}/vulnerabilities/{id}`,
    params: ById,
    reply: VulnerabilityDetail,
  }),

  addResearch: defineCall({
    summary: 'Write a research report',
    method: 'POST',
    path: `${INTEL}/research`,
    permission: write('intel'),
    body: ResearchFields,
    reply: FeedItemDetail,
  }),
  editResearch: defineCall({
    ...ofOne,
    summary: 'Replace a report that was written here',
    method: 'PUT',
    path: `${INTEL}/research/{id}`,
    body: ResearchFields.extend({ revision: z.int().optional() }),
    reply: FeedItemDetail,
  }),
  setResearchFile: defineCall({
    ...ofOne,
    summary: 'Give a report its document, of up to 10 MB',
    method: 'PUT',
    path: `${INTEL}/research/{id}/file`,
    query: z.object({ name: text(255).min(1) }),
    body: 'bytes',
    reply: FeedItemDetail,
  }),
  removeResearch: defineCall({
    ...ofOne,
    summary: 'Delete a report that was written here',
    method: 'DELETE',
    path: `${INTEL}/research/{id}`,
    reply: Done,
  }),

  listFeeds: defineCall({
    ...reading,
    summary: "The public feeds, on or off, and the organisation's own",
    path: `${INTEL}/feeds`,
    reply: z.object({ items: z.array(Feed), internet_access: z.boolean() }),
  }),
  addFeed: defineCall({
    summary: 'Add a feed, and start fetching it',
    method: 'POST',
    path: `${INTEL}/feeds`,
    permission: write('intel'),
    body: NewFeed,
    reply: Feed,
  }),
  changeFeed: defineCall({
    ...ofOne,
    summary: 'Switch a feed on or off, or change its interval or credential',
    method: 'PATCH',
    path: `${INTEL}/feeds/{id}`,
    body: FeedChange,
    reply: Feed,
  }),
  fetchFeed: defineCall({
    ...ofOne,
    summary: "Fetch a feed now, if its publisher's limit allows",
    method: 'POST',
    path: `${INTEL}/feeds/{id}/fetch`,
    reply: Feed,
  }),
  removeFeed: defineCall({
    ...ofOne,
    summary: 'Remove a feed that was added here. What it brought stays',
    method: 'DELETE',
    path: `${INTEL}/feeds/{id}`,
    reply: Done,
  }),

  listIntelMail: defineCall({
    ...reading,
    summary: 'How often you are e-mailed the new items of each menu',
    path: `${INTEL}/mail`,
    reply: Subscriptions,
  }),
  setIntelMail: defineCall({
    summary: 'Set that, for yourself',
    method: 'PUT',
    path: `${INTEL}/mail`,
    permission: read('intel'),
    body: z.object({ items: z.array(Subscription).max(FeedMenu.options.length) }),
    reply: Subscriptions,
  }),
  exportIntel: defineCall({
    summary: "Start a job that makes a file: STIX 2.1, CSV, or a report's document",
    method: 'POST',
    path: `${INTEL}/exports`,
    permission: read('intel'),
    body: IntelExport,
    reply: ById,
  }),
};
