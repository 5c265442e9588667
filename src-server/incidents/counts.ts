import { sql as raw } from 'kysely';
import type { Priority } from '../../src-shared/incidents/lifecycle.ts';
import type { PriorityCounts } from '../../src-shared/incidents/lists.ts';
import { inReadableModule } from '../access/modules.ts';
import { comparisonsOf, type Test } from '../query/resolve.ts';
import { inScope, type Scope } from '../query/scope.ts';
import { amongMany, combine, compileWhere, type Where } from '../query/sql.ts';
import { dialectOf } from '../storage/dialect.ts';
import type { LookUp } from '../storage/queries.ts';
import { broadLookUp } from '../storage/scans.ts';
import type { Sql } from '../storage/store.ts';
import { listedBy } from './filter.ts';

/** A test, with the organisations in which it has that meaning. */
export interface Search {
  scope: Scope;
  test: Test;
}

const COUNTED: Partial<Record<string, Where>> = {
  module: raw`module`,
  status: raw`status`,
  priority: raw`priority`,
  assignee: raw`nullif(assignee, '')`,
};

/** Whether the table of counts knows all that is asked. */
export const isCounted = (test: Test): boolean =>
  comparisonsOf(test).every(({ field }) => field in COUNTED);

const inCounts = ({ sql }: Scope, test: Test): Where =>
  compileWhere(test, (comparison) =>
    amongMany(dialectOf(sql), COUNTED[comparison.field] ?? raw`null`)(comparison),
  );

export const foundBy = (
  searches: Search[],
  lookUp: LookUp,
  where: typeof listedBy = listedBy,
): Where =>
  combine(
    'or',
    searches.map(
      ({ scope, test }) =>
        raw`(${where(scope, test)} and ${inScope(scope, lookUp)} and ${inReadableModule(scope)})`,
    ),
  );

/** Reads the table of counts if that knows all that is asked, and else counts the incidents. */
export async function countByOrganisation(
  sql: Sql,
  searches: Search[],
): Promise<(PriorityCounts & { org_id: string })[]> {
  const [table, total, where] = searches.every(({ test }) => isCounted(test))
    ? [raw`incident_counts`, raw`sum(total)`, foundBy(searches, 'all', inCounts)]
    : [raw`incidents`, raw`count(*)`, foundBy(searches, broadLookUp(sql))];
  const of = (priority: Priority): Where =>
    raw`coalesce(${total} filter (where priority = ${raw.lit(priority)}), 0) as ${raw.ref(`P${priority}`)}`;
  // Grouping would have SQLite sort every row that matches, even for one organisation.
  const [only, ...others] = searches.flatMap(({ scope }) => scope.orgIds);
  const [owner, groups] =
    only && others.length === 0 ? [raw.lit(only), raw``] : [raw`org_id`, raw`group by org_id`];
  const { rows } = await raw<Omit<PriorityCounts, 'total'> & { org_id: string }>`
    select ${owner} as org_id, ${of(0)}, ${of(1)}, ${of(2)} from ${table} where ${where} ${groups}`.execute(
    sql,
  );
  return rows.map((row) => ({ ...row, total: row.P0 + row.P1 + row.P2 }));
}

export function addUp(counts: PriorityCounts[]): PriorityCounts {
  const sum = (key: keyof PriorityCounts): number => counts.reduce((all, it) => all + it[key], 0);
  return { P0: sum('P0'), P1: sum('P1'), P2: sum('P2'), total: sum('total') };
}
