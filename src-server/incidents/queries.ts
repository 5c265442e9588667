import { type RawBuilder, type SelectQueryBuilder, sql as raw } from 'kysely';
import type { AssetReference } from '../../src-shared/assets/asset.ts';
import { listed, type Page, type Paging } from '../../src-shared/contract/lists.ts';
import { notFound } from '../../src-shared/contract/problem.ts';
import {
  type Incident,
  type IncidentDetail,
  incidentDisplayId,
} from '../../src-shared/incidents/incident.ts';
import type { OutsideIncident } from '../../src-shared/incidents/outside.ts';
import { describeQuery } from '../../src-shared/query/describe.ts';
import { Query } from '../../src-shared/query/tree.ts';
import { describeGrouping, describeThreshold } from '../../src-shared/rules/wording.ts';
import { toInstant, toOptionalInstant } from '../../src-shared/time/clock.ts';
import { inReadableModule } from '../access/modules.ts';
import { readAssetsOf } from '../assets/queries.ts';
import type { Viewer } from '../http/handler.ts';
import { readPeople } from '../members/queries.ts';
import { GroupKeys } from '../rules/stored.ts';
import { isHiddenFrom } from '../rules/visible.ts';
import { readPage } from '../storage/queries.ts';
import { readJson, type Row, Texts } from '../storage/rows.ts';
import type { Schema } from '../storage/schema.ts';
import { visibleIncidents } from './filter.ts';

/** What may be told outside the organisation. */
// prettier-ignore
const OUTSIDE = [
  'id', 'org_id', 'number', 'title', 'module', 'issue', 'host', 'magnitude', 'priority', 'status',
  'close_reason', 'event_count', 'created_at', 'last_seen_at', 'closed_at',
] as const;

/** What a list shows. The rest of a row, its search text above all, is the larger half. */
// prettier-ignore
const LISTED = [
  ...OUTSIDE, 'assignee_id', 'tags', 'archived', 'validation', 'rule_id', 'merged_into', 'managed_by',
  'waiting_until', 'due_at', 'due_for', 'breached', 'revision', 'created_by', 'updated_at',
] as const;

type Listed = Pick<Row<'incidents'>, (typeof LISTED)[number]>;

/** What else the same statement can tell about an incident, which spares most of them others. */
interface Around {
  is_read: number | null;
  has_assets: number | null;
  manager_name: string | null;
}

type Shown = Listed & Around;

interface Detailed extends Row<'incidents'>, Around {
  rule_title: string | null;
  rule_query: string | null;
  rule_grouping: string | null;
  rule_threshold: number | null;
  rule_window: number | null;
  is_rule_hidden: number | null;
  has_merged: number | null;
}

const MANAGER_NAME = raw<string | null>`(
  select name from organisations where organisations.id = managed_by)`;

const HAS_ASSETS = raw<number | null>`(
  select 1 from incident_assets where incident_id = incidents.id limit 1)`;

const shownIncidents = (viewer: Viewer): SelectQueryBuilder<Schema, 'incidents', Around> =>
  visibleIncidents(viewer, 'by-key').select([
    raw<number | null>`(select 1 from incident_reads
        where incident_id = incidents.id and user_id = ${viewer.userId})`.as('is_read'),
    HAS_ASSETS.as('has_assets'),
    MANAGER_NAME.as('manager_name'),
  ]);

/** In the order of the ids, without those that the viewer may not see. */
export async function getIncidents(viewer: Viewer, ids: string[]): Promise<Incident[]> {
  if (ids.length === 0) return [];
  const rows = await shownIncidents(viewer).select(LISTED).where('id', 'in', ids).execute();
  const [assetsOf, people] = await readAround(viewer, rows);
  const byId = new Map(rows.map((row) => [row.id, present(row, assetsOf(row.id), people)]));
  return ids.flatMap((id) => byId.get(id) ?? []);
}

export type Reported = OutsideIncident & Pick<Incident, 'assignee_name' | 'assets' | 'tags'>;

/** As `getIncidents`, with only what a report prints: it may have a million rows. */
export async function getReported(viewer: Viewer, ids: string[]): Promise<Reported[]> {
  const rows = await visibleIncidents(viewer, 'by-key')
    .select([...OUTSIDE, 'assignee_id', 'tags', HAS_ASSETS.as('has_assets')])
    .where('id', 'in', ids)
    .execute();
  const [assetsOf, people] = await readAround(viewer, rows);
  const byId = new Map(rows.map((row) => [row.id, row]));
  return ids
    .flatMap((id) => byId.get(id) ?? [])
    .map((row) =>
      Object.assign(presentOutside(row), {
        assignee_name: people.get(row.assignee_id)?.name ?? null,
        assets: assetsOf(row.id),
        tags: readJson(Texts, row.tags),
      }),
    );
}

export const findIncident = (viewer: Viewer, id: string): Promise<Row<'incidents'>> =>
  visibleIncidents(viewer)
    .selectAll()
    .where('id', '=', id)
    .executeTakeFirstOrThrow(() => notFound('Incident'));

/** Those of the ids that the viewer may see, in no order. */
export const findIncidents = async (viewer: Viewer, ids: string[]): Promise<Row<'incidents'>[]> =>
  ids.length === 0
    ? []
    : visibleIncidents(viewer, 'by-key').selectAll().where('id', 'in', ids).execute();

const ofRule = <Column extends keyof Row<'rule_versions'>>(
  column: Column,
): RawBuilder<Row<'rule_versions'>[Column] | null> =>
  raw`(select ${raw.id('made_by', column)} from rule_versions as made_by
    where made_by.rule_id = incidents.rule_id and made_by.version = incidents.rule_version)`;

export const findDetailed = (viewer: Viewer, id: string): Promise<Detailed> =>
  shownIncidents(viewer)
    .selectAll()
    .select([
      ofRule('title').as('rule_title'),
      ofRule('query').as('rule_query'),
      ofRule('group_by').as('rule_grouping'),
      ofRule('threshold').as('rule_threshold'),
      ofRule('window_minutes').as('rule_window'),
      isHiddenFrom(viewer, 'incidents.rule_id').as('is_rule_hidden'),
      raw<number | null>`(select 1 from incidents as merged
        where merged.merged_into = incidents.id limit 1)`.as('has_merged'),
    ])
    .where('id', '=', id)
    .executeTakeFirstOrThrow(() => notFound('Incident'));

export const getIncident = async (viewer: Viewer, id: string): Promise<IncidentDetail> =>
  presentDetail(viewer, await findDetailed(viewer, id));

export async function presentDetail(viewer: Viewer, row: Detailed): Promise<IncidentDetail> {
  const [assetsOf, people] = await readAround(viewer, [row]);
  const merged = row.has_merged
    ? await visibleIncidents(viewer, 'by-key')
        .select(['id', 'number', 'title', 'host'])
        .where('merged_into', '=', row.id)
        .orderBy('number')
        .execute()
    : [];
  return {
    ...present(row, assetsOf(row.id), people),
    created_by_name: people.get(row.created_by)?.name ?? null,
    rule: presentRule(row),
    merged: merged.map((it) => ({
      incident_id: it.id,
      incident_display_id: incidentDisplayId(it.number),
      title: it.title,
      host: it.host,
    })),
  };
}

function presentRule(row: Detailed): IncidentDetail['rule'] {
  const { rule_id: id, rule_version: version, rule_title: title, rule_query: query } = row;
  const { rule_grouping: grouping, rule_threshold: threshold, rule_window: window_minutes } = row;
  if (!id || !version || !title || !query || !grouping || !threshold || !window_minutes)
    return null;
  return {
    id,
    version,
    title: row.is_rule_hidden ? null : title,
    condition: row.is_rule_hidden ? null : describeQuery(readJson(Query, query)),
    grouping: describeGrouping(readJson(GroupKeys, grouping)),
    threshold: threshold > 1 ? describeThreshold({ threshold, window_minutes }) : null,
  };
}

export function countByRuleVersion(
  viewer: Viewer,
  request: Paging & { search_rule_id?: string | string[] | null; _version?: number },
): Promise<Page<{ search_rule_id: string; _version: number; incident_count: number }>> {
  const ids = listed(request.search_rule_id);
  const query = viewer.sql
    .selectFrom('rules')
    .innerJoin('rule_versions as versions', 'versions.rule_id', 'rules.id')
    .select([
      'rules.id as search_rule_id',
      'versions.version as _version',
      raw<number>`(select count(*) from incidents
        where incidents.rule_id = rules.id and rule_version = versions.version)`.as(
        'incident_count',
      ),
    ])
    .where((it) => it.and({ org_id: viewer.orgId, 'versions.version': request._version }))
    .where(inReadableModule(viewer))
    .$if(ids.length > 0, (all) => all.where('rules.id', 'in', ids))
    .orderBy('rules.id')
    .orderBy('versions.version', 'desc');
  return readPage(query, request, (rows) => rows);
}

type People = Awaited<ReturnType<typeof readPeople>>;

const readAround = (
  { sql }: Viewer,
  rows: (Pick<Shown, 'id' | 'has_assets' | 'assignee_id'> & Partial<Pick<Shown, 'created_by'>>)[],
): Promise<[(id: string) => AssetReference[], People]> =>
  Promise.all([
    readAssetsOf(
      sql,
      'incident',
      rows.filter((row) => row.has_assets).map(({ id }) => id),
    ),
    readPeople(
      sql,
      rows.flatMap((row) => [row.assignee_id, row.created_by ?? null]),
    ),
  ]);

export const presentOutside = (row: Pick<Listed, (typeof OUTSIDE)[number]>): OutsideIncident => ({
  incident_id: row.id,
  incident_display_id: incidentDisplayId(row.number),
  org_id: row.org_id,
  title: row.title,
  menu_key: row.module,
  issue: row.issue,
  host: row.host,
  magnitude: row.magnitude,
  priority: row.priority,
  status: row.status,
  close_reason: row.close_reason,
  events: row.event_count,
  created_at: toInstant(row.created_at),
  last_seen_at: toInstant(row.last_seen_at),
  closed_at: toOptionalInstant(row.closed_at),
});

const present = (row: Shown, assets: AssetReference[], people: People): Incident => ({
  ...presentOutside(row),
  assignee: row.assignee_id,
  assignee_name: people.get(row.assignee_id)?.name ?? null,
  logo_url: people.get(row.assignee_id)?.logo_url ?? null,
  assets,
  tags: readJson(Texts, row.tags),
  isRead: row.is_read !== null,
  archived: row.archived === 1,
  validation: row.validation,
  added_by: row.rule_id ? 'rule' : 'user',
  merged_into: row.merged_into,
  managed_by: row.managed_by,
  managed_by_name: row.manager_name,
  waiting_until: toOptionalInstant(row.waiting_until),
  due_at: toOptionalInstant(row.due_at),
  due_for: row.due_for,
  breached: row.breached === 1,
  revision: row.revision,
  updated_at: toInstant(row.updated_at),
});
