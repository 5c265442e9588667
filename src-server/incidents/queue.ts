/** One list over an organisation and all those below it, with the caller's own rights in each. */
import { sql as raw } from 'kysely';
import { readableModules } from '../../src-shared/access/rights.ts';
import { listed, type Page } from '../../src-shared/contract/lists.ts';
import { read } from '../../src-shared/contract/permissions.ts';
import type {
  QueueCounts,
  QueuedIncident,
  QueueFilter,
  QueueRequest,
} from '../../src-shared/incidents/lists.ts';
import { parseQuery } from '../../src-shared/query/parse.ts';
import { conditionsOf } from '../../src-shared/query/tree.ts';
import { type CustomerViewer, viewersBelow } from '../access/customers.ts';
import type { OrgContext } from '../http/handler.ts';
import { prepareFilter } from '../query/prepare.ts';
import { scopeOf } from '../query/scope.ts';
import { broadLookUp, type Scan, scanPage } from '../storage/scans.ts';
import type { Sql } from '../storage/store.ts';
import { addUp, countByOrganisation, foundBy, isCounted, type Search } from './counts.ts';
import { incidentOrder, incidentTest } from './filter.ts';
import { getIncidents } from './queries.ts';

const CUSTOMER = raw`(select sort_name from organisations where organisations.id = incidents.org_id)`;

/** Customers for whom the filter means the same share one search, which keeps the statement short. */
async function searchesOf(
  context: OrgContext,
  viewers: CustomerViewer[],
  filter: QueueFilter,
): Promise<Search[]> {
  const time_zone = filter.time_zone ?? context.access.organization.time_zone;
  const common = await prepareFilter(context, 'incidents', { ...filter, time_zone });
  // Each customer has its own tree of tags.
  const hasTag = conditionsOf(parseQuery(filter.query ?? '', 'incidents')).some(
    (it) => it.op === 'in' && it.field === 'tag',
  );
  const searches = new Map<string, Search>();
  for (const viewer of viewers) {
    const own = hasTag
      ? await prepareFilter({ ...viewer, now: context.now }, 'incidents', common)
      : common;
    const test = incidentTest(viewer, own);
    const key = JSON.stringify([readableModules(viewer.rights), viewer.rights.events, test]);
    const same = searches.get(key);
    if (same) same.scope.orgIds.push(viewer.orgId);
    else searches.set(key, { scope: scopeOf(viewer), test });
  }
  return [...searches.values()];
}

function isChosen({ customers }: QueueFilter, orgId: string): boolean {
  const chosen = listed(customers);
  return chosen.length === 0 || chosen.includes(orgId);
}

export async function listQueue(
  context: OrgContext,
  request: QueueRequest,
): Promise<Page<QueuedIncident>> {
  const { sort_by, order_by, page, limit } = request;
  const viewers = (await viewersBelow(context, read('incidents'))).filter(({ orgId }) =>
    isChosen(request, orgId),
  );
  const searches = await searchesOf(context, viewers, request);
  const { sql } = context;
  const scan: Scan<'incidents'> = {
    sql,
    table: 'incidents',
    rows: sql.selectFrom('incidents').where(foundBy(searches, broadLookUp(sql))),
    ...(sort_by === 'customer'
      ? { by: CUSTOMER, order: order_by, startsWithOldest: false }
      : incidentOrder(sql, sort_by, order_by)),
    tie: ['id', sort_by === 'created_at' ? order_by : 'desc'],
  };
  const count = async (): Promise<number> => addUp(await countByOrganisation(sql, searches)).total;
  const isKnown = searches.every(({ test }) => isCounted(test));
  const { ids, total } = await scanPage(scan, request, isKnown ? await count() : count);
  return { items: await getQueued(sql, viewers, ids), total, page, limit };
}

async function getQueued(
  sql: Sql,
  viewers: CustomerViewer[],
  ids: string[],
): Promise<QueuedIncident[]> {
  const rows = await sql
    .selectFrom('incidents')
    .select(['id', 'org_id'])
    .where('id', 'in', ['', ...ids])
    .execute();
  const found = await Promise.all(
    viewers.map(async (viewer) => {
      const own = rows.filter((row) => row.org_id === viewer.orgId).map(({ id }) => id);
      const customer = viewer.access.organization.name;
      return (await getIncidents(viewer, own)).map((incident) => ({ ...incident, customer }));
    }),
  );
  const byId = new Map(found.flat().map((incident) => [incident.incident_id, incident]));
  return ids.flatMap((id) => byId.get(id) ?? []);
}

export async function countQueue(context: OrgContext, filter: QueueFilter): Promise<QueueCounts> {
  const viewers = await viewersBelow(context, read('incidents'));
  const counts = await countByOrganisation(context.sql, await searchesOf(context, viewers, filter));
  return {
    ...addUp(counts.filter(({ org_id }) => isChosen(filter, org_id))),
    customers: viewers.map(({ orgId, access }) => ({
      org_id: orgId,
      name: access.organization.name,
      ...addUp(counts.filter(({ org_id }) => org_id === orgId)),
    })),
  };
}
