import { notFound } from '../../src-shared/contract/problem.ts';
import {
  type Incident,
  type IncidentDetail,
  incidentDisplayId,
} from '../../src-shared/incidents/incident.ts';
import { describeQuery } from '../../src-shared/query/describe.ts';
import { Query } from '../../src-shared/query/tree.ts';
import { toInstant, toOptionalInstant } from '../../src-shared/time/clock.ts';
import { readAssetsOf } from '../assets/queries.ts';
import type { Viewer } from '../http/handler.ts';
import { readPeople } from '../members/queries.ts';
import { readJson, type Row, Texts } from '../storage/rows.ts';
import { visibleIncidents } from './filter.ts';

/** In the order of the ids, without those that the viewer may not see. */
export async function getIncidents(viewer: Viewer, ids: string[]): Promise<Incident[]> {
  if (ids.length === 0) return [];
  const rows = await visibleIncidents(viewer, 'by-key')
    .selectAll()
    .where('id', 'in', ids)
    .execute();
  const present = await incidentPresenter(viewer, rows);
  const byId = new Map(rows.map((row) => [row.id, present(row)]));
  return ids.flatMap((id) => byId.get(id) ?? []);
}

export const findIncident = (viewer: Viewer, id: string): Promise<Row<'incidents'>> =>
  visibleIncidents(viewer)
    .selectAll()
    .where('id', '=', id)
    .executeTakeFirstOrThrow(() => notFound('Incident'));

export async function getIncident(viewer: Viewer, id: string): Promise<IncidentDetail> {
  const row = await findIncident(viewer, id);
  const present = await incidentPresenter(viewer, [row]);
  const rule = await viewer.sql
    .selectFrom('rule_versions')
    .select(['rule_id as id', 'version', 'title', 'query'])
    .where('rule_id', '=', row.rule_id ?? '')
    .where('version', '=', row.rule_version ?? 0)
    .executeTakeFirst();
  return {
    ...present(row),
    rule: rule ? { ...rule, condition: describeQuery(readJson(Query, rule.query)) } : null,
  };
}

async function incidentPresenter(
  { sql, userId }: Viewer,
  rows: Row<'incidents'>[],
): Promise<(row: Row<'incidents'>) => Incident> {
  const ids = rows.map(({ id }) => id);
  const assetsOf = await readAssetsOf(sql, 'incident', ids);
  const people = await readPeople(
    sql,
    rows.map((row) => row.assignee_id),
  );
  const reads = await sql
    .selectFrom('incident_reads')
    .select('incident_id')
    .where('incident_id', 'in', ['', ...ids])
    .where('user_id', '=', userId)
    .execute();
  const read = new Set(reads.map((row) => row.incident_id));
  return (row) => ({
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
    assignee: row.assignee_id,
    assignee_name: people.get(row.assignee_id)?.name ?? null,
    logo_url: people.get(row.assignee_id)?.logo_url ?? null,
    assets: assetsOf(row.id),
    tags: readJson(Texts, row.tags),
    events: row.event_count,
    isRead: read.has(row.id),
    archived: row.archived === 1,
    revision: row.revision,
    created_at: toInstant(row.created_at),
    updated_at: toInstant(row.updated_at),
    last_seen_at: toInstant(row.last_seen_at),
    closed_at: toOptionalInstant(row.closed_at),
  });
}
