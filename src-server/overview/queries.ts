import type { ModuleKey } from '../../src-shared/events/modules.ts';
import type { Incident } from '../../src-shared/incidents/incident.ts';
import { statusesNamed } from '../../src-shared/incidents/lifecycle.ts';
import type { Counts, Overview } from '../../src-shared/overview/calls.ts';
import { inReadableModule } from '../access/modules.ts';
import type { Viewer } from '../http/handler.ts';
import { type IncidentQuery, visibleIncidents } from '../incidents/filter.ts';
import { getIncidents } from '../incidents/queries.ts';

const MOST_URGENT = 5;

const openIncidents = (viewer: Viewer): IncidentQuery =>
  visibleIncidents(viewer)
    .where('closed_at', 'is', null)
    .where('merged_into', 'is', null)
    .where('archived', '=', 0);

export async function readUrgent(viewer: Viewer, assigneeId: string | null): Promise<Incident[]> {
  const numbers = openIncidents(viewer)
    .where('assignee_id', assigneeId ? '=' : 'is', assigneeId)
    .select('number')
    .orderBy('priority')
    .orderBy('number', 'desc')
    .limit(MOST_URGENT);
  const rows = await visibleIncidents(viewer)
    .where('number', 'in', numbers)
    .select('id')
    .orderBy('priority')
    .orderBy('number', 'desc')
    .execute();
  return getIncidents(
    viewer,
    rows.map(({ id }) => id),
  );
}

interface Tally {
  module: ModuleKey;
  priority: number;
  open: number;
  mine: number | null;
  unassigned: number | null;
}

function countsOf(rows: Tally[], column: 'open' | 'mine' | 'unassigned'): Counts {
  const [P0 = 0, P1 = 0, P2 = 0] = [0, 1, 2].map((priority) =>
    rows.reduce((sum, row) => sum + (row.priority === priority ? (row[column] ?? 0) : 0), 0),
  );
  return { P0, P1, P2, total: P0 + P1 + P2 };
}

/** Every figure comes from one pass, so that they agree with each other. */
export async function readOverview(viewer: Viewer): Promise<Overview> {
  const [rows, any] = await Promise.all([
    viewer.sql
      .selectFrom('incident_counts')
      .where('org_id', '=', viewer.orgId)
      .where(inReadableModule(viewer))
      .where('status', 'not in', statusesNamed(['closed']))
      .where('total', '>', 0)
      .groupBy(['module', 'priority'])
      .select(({ fn }) => [
        'module',
        'priority',
        fn.sum<number>('total').as('open'),
        fn.sum<number | null>('total').filterWhere('assignee', '=', viewer.userId).as('mine'),
        fn.sum<number | null>('total').filterWhere('assignee', '=', '').as('unassigned'),
      ])
      .execute(),
    visibleIncidents(viewer).select('id').limit(1).executeTakeFirst(),
  ]);
  const modules = [...new Set(rows.map((row) => row.module))].sort().map((menu_key) => ({
    menu_key,
    ...countsOf(
      rows.filter((row) => row.module === menu_key),
      'open',
    ),
  }));
  return {
    has_incidents: any !== undefined,
    open: countsOf(rows, 'open'),
    mine: countsOf(rows, 'mine'),
    unassigned: countsOf(rows, 'unassigned'),
    modules: modules.sort(
      (one, other) => other.P0 - one.P0 || other.P1 - one.P1 || other.P2 - one.P2,
    ),
  };
}
