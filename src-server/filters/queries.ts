import type { SelectQueryBuilder } from 'kysely';
import { allows } from '../../src-shared/access/rights.ts';
import { read } from '../../src-shared/contract/permissions.ts';
import { notFound } from '../../src-shared/contract/problem.ts';
import { FilterSubject, type SavedFilter } from '../../src-shared/filters/calls.ts';
import { toInstant } from '../../src-shared/time/clock.ts';
import { inReadableModule } from '../access/modules.ts';
import type { Viewer } from '../http/handler.ts';
import { readUserNames } from '../members/queries.ts';
import type { Row } from '../storage/rows.ts';
import type { Schema } from '../storage/schema.ts';

type Filter = Row<'saved_filters'>;

/** The shared ones and the viewer's own, of the lists that they may open. */
export function visibleFilters(
  viewer: Viewer,
): SelectQueryBuilder<Schema, 'saved_filters', Filter> {
  const subjects = FilterSubject.options.filter((subject) => allows(viewer.rights, read(subject)));
  return viewer.sql
    .selectFrom('saved_filters')
    .selectAll()
    .where('org_id', '=', viewer.orgId)
    .where((it) => it('shared', '=', 1).or('user_id', '=', viewer.userId))
    .where((it) => it.or(subjects.map((subject) => it('subject', '=', subject))))
    .where((it) => it.or([it('module', 'is', null), inReadableModule(viewer)]));
}

export const findFilter = (viewer: Viewer, id: string): Promise<Filter> =>
  visibleFilters(viewer)
    .where('id', '=', id)
    .executeTakeFirstOrThrow(() => notFound('Saved filter'));

export async function presentFilters({ sql }: Viewer, rows: Filter[]): Promise<SavedFilter[]> {
  const nameOf = await readUserNames(
    sql,
    rows.map((row) => row.user_id),
  );
  return rows.map((row) => ({
    id: row.id,
    name: row.name,
    subject: row.subject,
    menu_key: row.module,
    query: row.query,
    shared: row.shared === 1,
    path: `/filters/${row.id}?org=${row.org_id}`,
    created_by: row.user_id,
    created_by_name: nameOf(row.user_id),
    revision: row.revision,
    updated_at: toInstant(row.updated_at),
  }));
}

export async function getFilter(viewer: Viewer, id: string): Promise<SavedFilter> {
  const [filter] = await presentFilters(viewer, [await findFilter(viewer, id)]);
  if (!filter) throw notFound('Saved filter');
  return filter;
}
