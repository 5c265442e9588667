import { z } from 'zod';
import { defineCall, Id, text } from '../contract/call.ts';
import { LIMITS } from '../contract/limits.ts';
import { oneOrMany, pageOf, Paging, SortOrder } from '../contract/lists.ts';
import { read } from '../contract/permissions.ts';
import { ModuleKey } from '../events/modules.ts';
import { TimeZone } from '../time/zones.ts';
import { Incident } from './incident.ts';
import { Priority, Status } from './lifecycle.ts';

const DateBound = z.union([z.iso.datetime({ offset: true }), z.iso.date()]).nullish();

export const SearchDomain = z.enum(['assets', 'title', 'display-id']);
export type SearchDomain = z.output<typeof SearchDomain>;

export const IncidentFilter = z.object({
  query: text(LIMITS.queryCharacters).nullish().describe('In the query language'),
  time_zone: TimeZone.optional().describe("For the query's days; the organisation's by default"),
  menu_key: oneOrMany(ModuleKey),
  status: oneOrMany(Status).describe('`open`, `in-progress` and `closed` mean their groups'),
  priority: oneOrMany(Priority),
  assignee: oneOrMany(Id).describe('User ids, `me` or `unassigned`'),
  is_read: z.boolean().nullish(),
  search_string: text(LIMITS.queryCharacters).nullish(),
  search_domain: oneOrMany(SearchDomain).describe('Where to search; everywhere when left out'),
  from_date: DateBound.describe('Created on or after'),
  to_date: DateBound.describe('Created on or before'),
});
export type IncidentFilter = z.output<typeof IncidentFilter>;

export const IncidentSort = z.enum([
  'created_at',
  'updated_at',
  'last_seen_at',
  'due_at',
  'priority',
  'status',
  'title',
  'host',
  'menu_key',
  'assignee',
  'events',
]);
export type IncidentSort = z.output<typeof IncidentSort>;

/** Which incidents, in what order: a list without its paging. */
export const IncidentView = IncidentFilter.extend({
  sort_by: IncidentSort.default('created_at'),
  order_by: SortOrder.default('desc'),
});
export type IncidentView = z.output<typeof IncidentView>;

export const PriorityCounts = z.object({ P0: z.int(), P1: z.int(), P2: z.int(), total: z.int() });
export type PriorityCounts = z.output<typeof PriorityCounts>;

export const QueueFilter = IncidentFilter.extend({
  customers: oneOrMany(Id).describe("Organisations' ids; all within reach when left out"),
});
export type QueueFilter = z.output<typeof QueueFilter>;

export const QueueSort = z.enum([...IncidentSort.options, 'customer']);

export const QueueRequest = QueueFilter.extend({
  ...Paging.shape,
  sort_by: QueueSort.default('created_at'),
  order_by: SortOrder.default('desc'),
});
export type QueueRequest = z.output<typeof QueueRequest>;

export const QueuedIncident = Incident.extend({ customer: z.string() });
export type QueuedIncident = z.output<typeof QueuedIncident>;

export const QueueCounts = PriorityCounts.extend({
  customers: z
    .array(PriorityCounts.extend({ org_id: Id, name: z.string() }))
    .describe('Every one within reach, chosen or not'),
});
export type QueueCounts = z.output<typeof QueueCounts>;

const listIncidents = defineCall({
  summary: 'List incidents',
  method: 'POST',
  path: '/api/v2/incidents/incidents/list',
  permission: read('incidents'),
  body: IncidentView.extend(Paging.shape),
  reply: pageOf(Incident),
});

export const incidentListCalls = {
  listIncidents,
  searchIncidents: defineCall({
    ...listIncidents,
    summary: 'Search incidents; the same as listing them',
    path: '/api/v2/incidents/incidents/search',
  }),
  countIncidentsByPriority: defineCall({
    summary: 'Count the matching incidents of each priority',
    method: 'POST',
    path: '/api/v2/incidents/incidents/priority-counts',
    permission: read('incidents'),
    body: IncidentFilter,
    reply: PriorityCounts,
  }),
  listQueue: defineCall({
    summary:
      "List the incidents of an organisation, its subgroups and an MSSP's customers together",
    method: 'POST',
    path: '/api/v2/queue/list',
    permission: read('incidents'),
    spansCustomers: true,
    body: QueueRequest,
    reply: pageOf(QueuedIncident),
  }),
  countQueue: defineCall({
    summary: 'Count the matching incidents of that queue, by priority and by customer',
    method: 'POST',
    path: '/api/v2/queue/counts',
    permission: read('incidents'),
    spansCustomers: true,
    body: QueueFilter,
    reply: QueueCounts,
  }),
};
