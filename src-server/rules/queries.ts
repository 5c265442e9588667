import type { SelectQueryBuilder } from 'kysely';
import type { Page, Paging } from '../../src-shared/contract/lists.ts';
import { notFound } from '../../src-shared/contract/problem.ts';
import type { ModuleKey } from '../../src-shared/events/modules.ts';
import { Query } from '../../src-shared/query/tree.ts';
import { GroupKey, type Rule } from '../../src-shared/rules/rule.ts';
import { toInstant } from '../../src-shared/time/clock.ts';
import { inReadableModule } from '../access/modules.ts';
import type { Viewer } from '../http/handler.ts';
import { readPage } from '../storage/queries.ts';
import { readJson, type Row } from '../storage/rows.ts';
import type { Schema } from '../storage/schema.ts';

type Scope = Pick<Viewer, 'sql' | 'orgId'>;
export type VersionRow = Row<'rule_versions'> & { is_built_in: 0 | 1; owner_id: string | null };
type Versions = SelectQueryBuilder<Schema, 'rules' | 'rule_versions', VersionRow>;

export const GroupKeys = GroupKey.array();

const allVersions = ({ sql, orgId }: Scope): Versions =>
  sql
    .selectFrom('rules')
    .innerJoin('rule_versions', 'rule_versions.rule_id', 'rules.id')
    .selectAll('rule_versions')
    .select(['is_built_in', 'rules.created_by as owner_id'])
    .where('org_id', '=', orgId);

/** In the order in which they are tried: an organisation's own rules, oldest first, then ours. */
export const currentVersions = (scope: Scope): Versions =>
  allVersions(scope)
    .whereRef('rule_versions.version', '=', 'rules.version')
    .orderBy('is_built_in')
    .orderBy('rules.id');

export function listRules(
  scope: Viewer,
  request: Paging & { menu_key?: ModuleKey },
): Promise<Page<Rule>> {
  const all = currentVersions(scope).where(inReadableModule(scope));
  const query = request.menu_key ? all.where('module', '=', request.menu_key) : all;
  return readPage(query, request, (rows) => Promise.all(rows.map((row) => present(scope, row))));
}

export async function getRule(scope: Viewer, id: string): Promise<Rule> {
  const query = currentVersions(scope).where(inReadableModule(scope)).where('rules.id', '=', id);
  return present(scope, await query.executeTakeFirstOrThrow(() => notFound('Alert rule')));
}

export async function listRuleVersions(
  scope: Viewer,
  id: string,
  paging: Paging,
): Promise<Page<Rule>> {
  await getRule(scope, id);
  const query = allVersions(scope)
    .where(inReadableModule(scope))
    .where('rules.id', '=', id)
    .orderBy('rule_versions.version', 'desc');
  return readPage(query, paging, (rows) => Promise.all(rows.map((row) => present(scope, row))));
}

async function present({ sql }: Scope, row: VersionRow): Promise<Rule> {
  const { incident_count } = await sql
    .selectFrom('incidents')
    .select(({ fn }) => fn.countAll<number>().as('incident_count'))
    .where('rule_id', '=', row.rule_id)
    .where('rule_version', '=', row.version)
    .executeTakeFirstOrThrow();
  return {
    id: row.rule_id,
    _version: row.version,
    title: row.title,
    description: row.description,
    menu_key: row.module,
    query: readJson(Query, row.query),
    priority: row.priority,
    group_by: readJson(GroupKeys, row.group_by),
    enabled: row.enabled === 1,
    is_built_in: row.is_built_in === 1,
    incident_count,
    created_by: row.owner_id,
    updated_by: row.created_by,
    updated_at: toInstant(row.created_at),
  };
}
