import type { UserActivity } from '../../src-shared/activity/calls.ts';
import { type Asset, ASSET_STATE_NAMES, PORT_FLAG_NAMES } from '../../src-shared/assets/asset.ts';
import { ASSET_KINDS, PLATFORM_NAMES } from '../../src-shared/assets/kinds.ts';
import { moduleNames } from '../../src-shared/events/modules.ts';
import type { ReportOptions } from '../../src-shared/reports/options.ts';
import type { RequestFor } from '../../src-shared/reports/request.ts';
import { presentActivity } from '../activity/people.ts';
import {
  type Asker,
  byQuery,
  inOrderOf,
  type Listing,
  listingOf,
  yesOrNo,
} from '../reports/listing.ts';
import { type SheetColumn, trendColumn } from '../reports/table.ts';
import { activityOfAssets } from './activity.ts';
import { filteredAssets, getAssets } from './queries.ts';

/** The first six are what a bulk upload reads. */
const ASSET_COLUMNS: SheetColumn<Asset>[] = [
  { header: 'Kind', width: 18, print: 76, tally: 'top', value: (it) => ASSET_KINDS[it.kind].name },
  { header: 'Value', width: 44, print: 240, value: (it) => it.value },
  { header: 'Name', width: 24, print: 130, value: (it) => it.name },
  { header: 'VIP', width: 6, value: (it) => (it.vip ? 'Yes' : null) },
  { header: 'Modules', width: 24, value: (it) => moduleNames(it.modules) },
  { header: 'Flag', width: 12, value: (it) => it.port_flag && PORT_FLAG_NAMES[it.port_flag] },
  { header: 'Platform', width: 14, value: (it) => it.platform && PLATFORM_NAMES[it.platform] },
  {
    header: 'State',
    width: 20,
    print: 76,
    tally: 'top',
    value: (it) => ASSET_STATE_NAMES[it.state],
  },
  { header: 'Billable', width: 9, print: 32, value: (it) => yesOrNo(it.billable) },
  { header: 'Monitored by', width: 20, value: (it) => it.monitored_by?.name ?? null },
  { header: 'Events', width: 9, print: 32, value: (it) => it.events },
  { header: 'Added by', width: 20, value: (it) => it.created_by_name },
  trendColumn('Added', (it) => it.created_at),
];

const ACTIVITY_COLUMNS: SheetColumn<UserActivity>[] = [
  trendColumn('Time', (it) => it.created_at),
  { header: 'Asset', width: 44, print: 200, value: (it) => it.subject_name },
  { header: 'What happened', width: 80, print: 340, value: (it) => it.description },
  { header: 'User', width: 28, print: 100, tally: 'top', value: (it) => it.user_name ?? 'Picket' },
];

const idOf = ({ id }: { id: string }): string => id;

export function assetListing(
  asker: Asker,
  request: Omit<RequestFor<'assets'>, 'type' | 'name'>,
): Listing {
  const { asset_type: kind, asset_query: search, state, port_flag, group_id } = request;
  const matching = filteredAssets(asker, { kind, search, state, port_flag, group_id });
  return listingOf(request, {
    title: 'Assets',
    columns: ASSET_COLUMNS,
    filter: [
      kind && ASSET_KINDS[kind].plural,
      state && ASSET_STATE_NAMES[state],
      port_flag && PORT_FLAG_NAMES[port_flag],
      group_id && 'One group of web apps',
      search && `Search: ${search}`,
    ],
    matching: byQuery(matching.select('id').orderBy('search_text').orderBy('id')),
    load: (ids) => getAssets(asker, ids),
    idOf,
  });
}

export function assetActivityListing(asker: Asker, request: ReportOptions): Listing {
  const search = request.asset_query;
  const visible = activityOfAssets(asker, {}).clearOrderBy();
  return listingOf(request, {
    title: 'Asset activity',
    columns: ACTIVITY_COLUMNS,
    filter: [search && `Search: ${search}`],
    matching: byQuery(activityOfAssets(asker, { search }).clearSelect().select('id')),
    async load(ids) {
      const rows = await visible.where('id', 'in', ids).execute();
      return presentActivity(asker, 'customer', inOrderOf(ids, rows, idOf));
    },
    idOf,
  });
}
