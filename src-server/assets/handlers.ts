import type { assetCalls } from '../../src-shared/assets/calls.ts';
import { DONE } from '../../src-shared/contract/call.ts';
import { presentActivity } from '../activity/people.ts';
import type { Handlers, OrgContext } from '../http/handler.ts';
import { nameFor, requestReport } from '../reports/commands.ts';
import { readPage } from '../storage/queries.ts';
import { readJson, Texts } from '../storage/rows.ts';
import { activityOfAssets } from './activity.ts';
import { decideRequests, listRequests } from './approvals.ts';
import { addAsset, removeAsset } from './commands.ts';
import { editAsset } from './editing.ts';
import { checkFile, pictureOf, sendAssetFile } from './files.ts';
import { countKinds, getAsset, listAssets, readPartners } from './queries.ts';
import { readQuota, readQuotaMail, setQuotaMail } from './quota.ts';
import { listDiscovered, reviewDiscovered } from './review.ts';
import { schedulesOf } from './scheduled.ts';
import { switchAssets } from './states.ts';

const isProvider = ({ actor }: OrgContext): boolean => actor.principal.providerRole !== null;

export const assetHandlers: Handlers<typeof assetCalls> = {
  listAssets: (context, { query }) => listAssets(context, query),
  getAsset: (context, { params }) => getAsset(context, params.id),
  listAssetSchedules: async (context, { query }) => ({
    items: await schedulesOf(context, query.asset_id),
  }),
  summariseAssets: async (context) => ({
    kinds: await countKinds(context),
    ...(await readQuota(context)),
    partners: isProvider(context) ? await readPartners(context) : [],
  }),

  listDiscoveredAssets: (context, { query }) => listDiscovered(context, query),
  reviewDiscoveredAssets: (context, { body }) =>
    context.command((command) => reviewDiscovered(command, body)),

  async addAsset(context, { body }) {
    // A repeat of a request that went through finds its upload gone, and must get the first answer.
    const [file] = await Promise.allSettled([checkFile(context, body)]);
    return context.command((command) => {
      if (file.status === 'rejected') throw file.reason;
      return addAsset(command, body, file.value);
    });
  },

  async uploadAssets(context, { query, body }) {
    const { readAssetRows, addAssetRows } = await import('./upload.ts');
    const rows = await readAssetRows(body, query.kind);
    return context.command(async (command) => ({ rows: await addAssetRows(command, rows) }));
  },

  editAsset: (context, { params, body }) =>
    context.command((command) => editAsset(command, params.id, body, isProvider(context))),

  switchAssets: (context, { body }) =>
    context.command((command) => switchAssets(command, body.ids, body.enabled)),

  removeAsset: (context, { params }) =>
    context.command((command) => removeAsset(command, params.id).then(() => DONE)),

  getAssetPicture: async (context, { params }) => ({
    data_url: await pictureOf(context, params.id),
  }),
  downloadAssetFile: (context, { params }) => sendAssetFile(context, params.id),

  listAssetActivity: (context, { query }) =>
    readPage(activityOfAssets(context, query), query, (rows) =>
      presentActivity(context, 'customer', rows),
    ),

  listAssetRequests: (context, { query }) => listRequests(context, query),
  decideAssetRequests: (context, { body }) =>
    context.command((command) => decideRequests(command, body).then(() => DONE)),

  async getQuotaMail(context) {
    const { frequency, emails } = await readQuotaMail(context);
    return { frequency, emails: readJson(Texts, emails) };
  },
  setQuotaMail: (context, { body }) =>
    context.command((command) => setQuotaMail(command, body).then(() => DONE)),

  requestAssetReport: (context, { body }) =>
    requestReport(context, { ...body, type: 'assets', name: nameFor(context, 'assets', body) }),
  requestAssetActivityReport: (context, { body }) =>
    requestReport(context, {
      ...body,
      type: 'asset-activity',
      name: nameFor(context, 'asset-activity', body),
    }),
};
