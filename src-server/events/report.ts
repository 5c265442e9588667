import { listed } from '../../src-shared/contract/lists.ts';
import type { Event } from '../../src-shared/events/event.ts';
import { MAGNITUDE_NAMES } from '../../src-shared/events/magnitude.ts';
import { MODULE_NAMES } from '../../src-shared/events/modules.ts';
import { statusLabel } from '../../src-shared/incidents/lifecycle.ts';
import { describeQuery } from '../../src-shared/query/describe.ts';
import { parseQuery } from '../../src-shared/query/parse.ts';
import type { RequestFor } from '../../src-shared/reports/request.ts';
import { prepareFilter } from '../query/prepare.ts';
import { type Asker, assetsColumn, clause, type Listing, listingOf } from '../reports/listing.ts';
import { type SheetColumn, trendColumn } from '../reports/table.ts';
import { countOf } from '../storage/queries.ts';
import { sortedIds } from '../storage/scans.ts';
import { eventScan, filteredEvents } from './filter.ts';
import { getEvents } from './queries.ts';

/** An event's evidence, its module's own fields and its secrets are not among them. */
const columnsFor = (request: RequestFor<'events'>): SheetColumn<Event>[] => [
  { header: 'Incident', width: 12, print: 48, value: (it) => it.incident_display_id },
  {
    header: 'Magnitude',
    width: 13,
    print: 46,
    tally: Object.values(MAGNITUDE_NAMES),
    value: (it) => MAGNITUDE_NAMES[it.magnitude],
  },
  { header: 'Title', width: 56, print: 145, value: (it) => it.title },
  { header: 'Module', width: 20, print: 68, tally: 'top', value: (it) => MODULE_NAMES[it.module] },
  {
    header: 'Status',
    width: 22,
    print: 56,
    tally: 'top',
    value: (it) => statusLabel(it.status, it.close_reason),
  },
  { header: 'Host', width: 34, print: 105, value: (it) => it.host },
  { header: 'Port', width: 8, value: (it) => it.port },
  { header: 'URL', width: 40, value: (it) => it.url },
  { header: 'Location', width: 34, print: 190, value: (it) => it.location },
  { header: 'Issue', width: 28, value: (it) => it.issue },
  { header: 'CVEs', width: 20, value: (it) => it.cves.join(', ') },
  { header: 'CVSS', width: 8, value: (it) => it.cvss },
  ...assetsColumn(request, (it: Event) => it.matched_assets),
  { header: 'Tags', width: 24, value: (it) => it.tags.join(', ') },
  trendColumn('Seen', (it) => it.seen_at),
];

export async function eventListing(asker: Asker, request: RequestFor<'events'>): Promise<Listing> {
  const modules = [...listed(request.menu_key), ...listed(request.menu_keys)];
  const view = await prepareFilter(asker, 'events', {
    ...request,
    menu_key: modules,
    page: 1,
    limit: 1,
  });
  return listingOf(request, {
    title: 'Events',
    subject: 'events',
    modules,
    columns: columnsFor(request),
    filter: [
      clause('Filter', listed(describeQuery(parseQuery(request.query ?? '', 'events')) || null)),
      clause(
        'Module',
        modules.map((it) => MODULE_NAMES[it]),
      ),
      clause(
        'Magnitude',
        listed(request.magnitude).map((it) => MAGNITUDE_NAMES[it]),
      ),
      clause('Search', listed(request.search_string || null)),
      request.incident_id && 'Of one incident',
      request.asset_id && 'Of one asset',
    ],
    matching: {
      total: () => countOf(filteredEvents(asker, view)),
      ids: async () => (await sortedIds(eventScan(asker, view)).execute()).map(({ id }) => id),
    },
    load: (ids) => getEvents(asker, ids),
    idOf: (it) => it.id,
  });
}
