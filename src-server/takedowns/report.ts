import { listed } from '../../src-shared/contract/lists.ts';
import { rangeName } from '../../src-shared/dashboards/period.ts';
import { MODULE_NAMES } from '../../src-shared/events/modules.ts';
import { priorityLabel } from '../../src-shared/incidents/lifecycle.ts';
import type { RequestFor } from '../../src-shared/reports/request.ts';
import { SIGHT_NAMES, TAKEDOWN_STATUSES } from '../../src-shared/takedowns/lifecycle.ts';
import type { Takedown } from '../../src-shared/takedowns/takedown.ts';
import { GROUND_NAMES } from '../../src-shared/takedowns/templates.ts';
import {
  type Asker,
  byQuery,
  clause,
  inOrderOf,
  type Listing,
  listingOf,
} from '../reports/listing.ts';
import { type SheetColumn, trendColumn } from '../reports/table.ts';
import { matchingTakedowns, presentTakedowns } from './queries.ts';
import { visibleTakedowns } from './records.ts';

const COLUMNS: SheetColumn<Takedown>[] = [
  { header: 'Takedown', width: 12, print: 44, value: (it) => it.display_id },
  {
    header: 'Status',
    width: 14,
    print: 52,
    tally: 'top',
    value: (it) => TAKEDOWN_STATUSES[it.status].name,
  },
  { header: 'Address', width: 56, print: 240, value: (it) => it.suspect_url },
  { header: 'Imitates', width: 28, print: 100, value: (it) => it.original_domain },
  { header: 'Module', width: 20, tally: 'top', value: (it) => MODULE_NAMES[it.menu_key] },
  { header: 'Ground', width: 18, print: 60, tally: 'top', value: (it) => GROUND_NAMES[it.ground] },
  { header: 'Priority', width: 10, value: (it) => priorityLabel(it.priority) },
  {
    header: 'Last seen as',
    width: 20,
    print: 60,
    value: (it) => it.sight && SIGHT_NAMES[it.sight],
  },
  { header: 'Requested by', width: 22, value: (it) => it.requested_by },
  trendColumn('Requested', (it) => it.created_at),
  { header: 'First notice', width: 18, isTime: true, value: (it) => it.first_notice_at },
  { header: 'Offline since', width: 18, print: 66, isTime: true, value: (it) => it.offline_since },
  { header: 'Completed', width: 18, isTime: true, value: (it) => it.completed_at },
];

const idOf = ({ id }: Takedown): string => id;

export function takedownListing(asker: Asker, request: RequestFor<'takedowns'>): Listing {
  const modules = listed(request.menu_keys);
  const matching = matchingTakedowns(asker, request)
    .$if(modules.length > 0, (all) => all.where('module', 'in', modules))
    .clearSelect()
    .select('id');
  return listingOf(request, {
    title: 'Takedowns',
    subject: 'takedowns',
    columns: COLUMNS,
    filter: [
      clause(
        'Status',
        listed(request.status).map((it) => TAKEDOWN_STATUSES[it].name),
      ),
      clause(
        'Module',
        modules.map((it) => MODULE_NAMES[it]),
      ),
      clause('Requested', listed(request.requested).map(rangeName)),
      clause('Completed', listed(request.completed).map(rangeName)),
      request.search && `Search: ${request.search}`,
    ],
    matching: byQuery(matching),
    async load(ids) {
      const rows = await visibleTakedowns(asker).selectAll().where('id', 'in', ids).execute();
      return inOrderOf(ids, await presentTakedowns(asker, rows), idOf);
    },
    idOf,
  });
}
