import { sql as raw } from 'kysely';
import { allows } from '../../../src-shared/access/rights.ts';
import { read } from '../../../src-shared/contract/permissions.ts';
import type { Totals } from '../../../src-shared/reports/executive/figures.ts';
import { visibleEvents } from '../../events/filter.ts';
import type { Viewer } from '../../http/handler.ts';
import { countOf } from '../../storage/queries.ts';
import { visibleTakedowns } from '../../takedowns/records.ts';
import { assetsOf, incidentsOf, medianMinutes, openAtEndOf, within } from './counting.ts';
import type { Period } from './periods.ts';

export async function readTotals(viewer: Viewer, period: Period): Promise<Totals> {
  const totals: Totals = {};
  const { rights } = viewer;
  if (allows(rights, read('events')))
    totals.events = await countOf(visibleEvents(viewer).where(within('analysed_at', period)));

  if (allows(rights, read('incidents'))) {
    const all = incidentsOf(viewer);
    const opened = all.where(within('created_at', period));
    const closed = all.where(within('closed_at', period));
    totals.opened = await countOf(opened);
    totals.opened_p0 = await countOf(opened.where('priority', '=', 0));
    totals.closed = await countOf(closed);
    totals.open_at_end = await countOf(all.where(openAtEndOf(period)));
    const start = raw`coalesce(clock_from, created_at)`;
    const acknowledged = all.where(within('acknowledged_at', period));
    totals.minutes_to_acknowledge = await medianMinutes(
      acknowledged,
      raw`acknowledged_at - ${start}`,
    );
    totals.minutes_to_close = await medianMinutes(closed, raw`closed_at - ${start}`);
    const timed = closed.where('timed', '=', 1);
    const withDeadline = await countOf(timed);
    if (withDeadline > 0)
      totals.sla_kept = (100 * (await countOf(timed.where('breached', '=', 0)))) / withDeadline;
  }

  if (allows(rights, read('takedowns'))) {
    const all = visibleTakedowns(viewer);
    const completed = all.where('status', '=', 'completed').where(within('completed_at', period));
    totals.takedowns_requested = await countOf(all.where(within('created_at', period)));
    totals.takedowns_completed = await countOf(completed);
    const taken = raw`coalesce(offline_since, completed_at) - created_at`;
    totals.minutes_to_take_down = await medianMinutes(completed, taken);
  }

  if (allows(rights, read('assets'))) {
    totals.assets = await countOf(assetsOf(viewer).where('created_at', '<', period.until));
    totals.assets_added = await countOf(assetsOf(viewer).where(within('created_at', period)));
  }
  return totals;
}
