import { z } from 'zod';
import { UserActivity } from '../activity/calls.ts';
import { ById, defineCall, Done, Id, text } from '../contract/call.ts';
import { Revision } from '../contract/fields.ts';
import { LIMITS } from '../contract/limits.ts';
import { pageOf, Paging, SortOrder } from '../contract/lists.ts';
import { read, write } from '../contract/permissions.ts';
import { ModuleKey } from '../events/modules.ts';
import { EmailList } from '../members/emails.ts';
import { ReportOptions } from '../reports/options.ts';
import { Schedule } from '../scans/scan.ts';
import {
  Asset,
  AssetRequest,
  AssetState,
  AssetSummary,
  MailFrequency,
  PortFlag,
  UploadedRow,
} from './asset.ts';
import { DiscoveredAsset, ReviewOutcome, ReviewState } from './discovered.ts';
import { AssetKind, Platform } from './kinds.ts';

export const AssetSort = z.enum(['value', 'kind', 'state', 'created_at']);

export const AssetListRequest = Paging.extend({
  search: text(255).optional(),
  kind: AssetKind.optional(),
  state: AssetState.optional(),
  port_flag: PortFlag.optional(),
  group_id: Id.optional(),
  sort_by: AssetSort.default('value'),
  order_by: SortOrder.default('asc'),
});
export type AssetListRequest = z.output<typeof AssetListRequest>;

export const LONGEST_NAME = 50;
const AssetName = text(LONGEST_NAME);
const Modules = z.array(ModuleKey).max(100);

export const NewAsset = z.object({
  value: text(500).min(1, 'Asset value is required'),
  kind: AssetKind.optional().describe("Left out, the value is a host's, and tells its kind"),
  name: AssetName.optional().describe('Required of a web app and a phone number'),
  platform: Platform.optional().describe("A mobile app's: `android` or `ios`"),
  vip: z.boolean().optional().describe("A watchword's"),
  modules: Modules.optional().describe("A watchword's; all that can have it when left out"),
  port_flag: PortFlag.optional(),
  file: z
    .object({ upload_id: Id, name: text(255).min(1) })
    .optional()
    .describe("A logo's picture or a mobile app's package, sent to `/api/v2/uploads` first"),
});
export type NewAsset = z.output<typeof NewAsset>;

export const AssetEdit = z.object({
  revision: Revision,
  name: AssetName.optional(),
  vip: z.boolean().optional(),
  modules: Modules.optional(),
  port_flag: PortFlag.nullable().optional(),
  billable: z.boolean().optional().describe('For provider staff'),
  partner_id: Id.nullable().optional().describe('For provider staff: the partner that monitors it'),
});
export type AssetEdit = z.output<typeof AssetEdit>;

const Ids = z.array(Id).min(1).max(LIMITS.pageRows);

export const Decision = z.object({ ids: Ids, approved: z.boolean(), reason: text(500).optional() });
export type Decision = z.output<typeof Decision>;

export const QuotaMail = z.object({
  frequency: MailFrequency,
  emails: EmailList.describe("Empty for the organisation's owners"),
});

export const DiscoveredSort = z.enum(['value', 'first_seen_at', 'last_seen_at']);

export const DiscoveredListRequest = AssetListRequest.omit({
  port_flag: true,
  group_id: true,
}).extend({
  state: ReviewState.default('waiting'),
  sort_by: DiscoveredSort.default('value'),
});
export type DiscoveredListRequest = z.output<typeof DiscoveredListRequest>;

export const Review = z.object({ ids: Ids, state: ReviewState });
export type Review = z.output<typeof Review>;

export const AssetReportRequest = ReportOptions.extend({
  state: AssetState.optional(),
  port_flag: PortFlag.optional(),
  group_id: Id.optional(),
});

const ASSETS = '/api/v2/assets';

export const assetCalls = {
  listDiscoveredAssets: defineCall({
    summary: 'The names, addresses, ports and web apps that discovery has reported',
    method: 'GET',
    path: '/api/v2/discovered-assets',
    permission: read('assets'),
    query: DiscoveredListRequest,
    reply: pageOf(DiscoveredAsset),
  }),
  reviewDiscoveredAssets: defineCall({
    summary: 'Accept discovered names as assets, dismiss them, or have them wait again',
    method: 'POST',
    path: '/api/v2/discovered-assets/review',
    permission: write('assets'),
    body: Review,
    reply: ReviewOutcome,
  }),
  listAssets: defineCall({
    summary: 'List assets',
    method: 'GET',
    path: ASSETS,
    permission: read('assets'),
    query: AssetListRequest,
    reply: pageOf(Asset),
  }),
  summariseAssets: defineCall({
    summary: 'How many assets there are of each kind, and the use of the quota',
    method: 'GET',
    path: `${ASSETS}/summary`,
    permission: read('assets'),
    spansCustomers: true,
    reply: AssetSummary,
  }),
  getAsset: defineCall({
    summary: 'One asset',
    method: 'GET',
    path: `${ASSETS}/{id}`,
    permission: read('assets'),
    params: ById,
    reply: Asset,
  }),
  listAssetSchedules: defineCall({
    summary: 'The enabled schedules that scan an asset',
    method: 'GET',
    path: '/api/v2/asset-schedules',
    permission: read('scans'),
    query: z.object({ asset_id: Id }),
    reply: z.object({ items: z.array(Schedule) }),
  }),
  addAsset: defineCall({
    summary: 'Add an asset and match it against past events',
    method: 'POST',
    path: ASSETS,
    permission: write('assets'),
    body: NewAsset,
    reply: Asset,
  }),
  uploadAssets: defineCall({
    summary: 'Add assets from a CSV, Excel or JSON file, with a result for each row',
    method: 'POST',
    path: `${ASSETS}/bulk`,
    permission: write('assets'),
    query: z.object({ kind: AssetKind.optional().describe('For rows that name none') }),
    body: 'bytes',
    reply: z.object({ rows: z.array(UploadedRow) }),
  }),
  editAsset: defineCall({
    summary: "Change an asset's details",
    method: 'PATCH',
    path: `${ASSETS}/{id}`,
    permission: write('assets'),
    params: ById,
    body: AssetEdit,
    reply: Asset,
  }),
  switchAssets: defineCall({
    summary: 'Enable or disable assets; one that already is so is named in `refused`',
    method: 'POST',
    path: `${ASSETS}/state`,
    permission: write('assets'),
    body: z.object({ ids: Ids, enabled: z.boolean() }),
    reply: ReviewOutcome,
  }),
  removeAsset: defineCall({
    summary: 'Remove an asset; its events stay',
    method: 'DELETE',
    path: `${ASSETS}/{id}`,
    permission: write('assets'),
    params: ById,
    reply: Done,
  }),
  getAssetPicture: defineCall({
    summary: "A logo, or a web app's screenshot, as a data URL",
    method: 'GET',
    path: `${ASSETS}/{id}/picture`,
    permission: read('assets'),
    params: ById,
    reply: z.object({ data_url: z.string().regex(/^data:image\/(png|jpeg);base64,/) }),
  }),
  downloadAssetFile: defineCall({
    summary: "A logo's picture or a mobile app's package",
    method: 'GET',
    path: `${ASSETS}/{id}/file`,
    permission: read('assets'),
    params: ById,
    reply: 'stream',
  }),
  listAssetActivity: defineCall({
    summary: 'What happened to the assets, or to one of them, newest first',
    method: 'GET',
    path: '/api/v2/asset-activity',
    permission: read('assets'),
    query: Paging.extend({ asset_id: Id.optional(), search: text(255).optional() }),
    reply: pageOf(UserActivity),
  }),
  listAssetRequests: defineCall({
    summary: "The subgroups' assets that await the caller's approval",
    method: 'GET',
    path: '/api/v2/asset-requests',
    permission: read('assets'),
    spansCustomers: true,
    query: Paging,
    reply: pageOf(AssetRequest),
  }),
  decideAssetRequests: defineCall({
    summary: 'In a subgroup: approve or reject its assets, as an admin of the primary organisation',
    method: 'POST',
    path: '/api/v2/asset-requests/decision',
    permission: write('assets'),
    body: Decision,
    reply: Done,
  }),
  getQuotaMail: defineCall({
    summary: 'Who is told, and how often, when the asset quota is nearly used',
    method: 'GET',
    path: '/api/v2/asset-quota/mail',
    permission: read('organisation'),
    reply: z.object({ frequency: MailFrequency, emails: z.array(z.string()) }),
  }),
  setQuotaMail: defineCall({
    summary: 'Choose who is told, and how often, when the asset quota is nearly used',
    method: 'PUT',
    path: '/api/v2/asset-quota/mail',
    permission: write('organisation'),
    body: QuotaMail,
    reply: Done,
  }),
  requestAssetReport: defineCall({
    summary: 'Start a report of the assets, as a job',
    method: 'POST',
    path: '/api/v1/reports/reports/assets-list',
    permission: read('reports'),
    body: AssetReportRequest,
    reply: ById,
  }),
  requestAssetActivityReport: defineCall({
    summary: 'Start a report of what happened to the assets, as a job',
    method: 'POST',
    path: '/api/v2/reports/reports/asset-activity-report',
    permission: read('reports'),
    body: ReportOptions,
    reply: ById,
  }),
};
