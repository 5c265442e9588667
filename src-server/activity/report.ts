import { DateTime } from 'luxon';
import { requireRight } from '../../src-shared/access/rights.ts';
import { ActivityReportRequest, type UserActivity } from '../../src-shared/activity/calls.ts';
import { read } from '../../src-shared/contract/permissions.ts';
import { readableActivity } from '../comments/reading.ts';
import type { Viewer } from '../http/handler.ts';
import { saveJobFile } from '../jobs/files.ts';
import type { JobRun } from '../jobs/kinds.ts';
import { type SheetColumn, writeWorkbook } from '../reports/workbook.ts';
import { inGroupsOf, readJson } from '../storage/rows.ts';
import { activityOfPeople, presentActivity } from './people.ts';

const COLUMNS: SheetColumn<UserActivity>[] = [
  { header: 'Time', width: 26, isTime: true, value: (it) => it.created_at },
  { header: 'User', width: 28, value: (it) => it.user_name },
  { header: 'Action', width: 14, value: (it) => it.action },
  { header: 'Kind', width: 14, value: (it) => it.subject_kind },
  { header: 'About', width: 28, value: (it) => it.subject_name },
  { header: 'What happened', width: 80, value: (it) => it.description },
];

export async function writeActivityReport(
  run: JobRun,
  viewer: Viewer,
  stored: { organisation: string; request: string },
): Promise<void> {
  requireRight(viewer, read('activity'));
  const request = readJson(ActivityReportRequest, stored.request);
  const { from_date, to_date, time_zone: zone } = request;
  let query = activityOfPeople(viewer, 'customer', request);
  if (from_date)
    query = query.where('created_at', '>=', DateTime.fromISO(from_date, { zone }).toMillis());
  if (to_date)
    query = query.where(
      'created_at',
      '<=',
      DateTime.fromISO(to_date, { zone }).endOf('day').toMillis(),
    );
  const ids = (await query.clearSelect().select('id').execute()).map(({ id }) => id);

  let done = 0;
  async function* rows(): AsyncGenerator<UserActivity> {
    for (const group of inGroupsOf(500, ids)) {
      if (done % 5000 === 0) await run.step(done / ids.length, async () => {});
      const found = await readableActivity(viewer.sql, 'customer')
        .selectAll()
        .where('id', 'in', group)
        .orderBy('created_at', request.order_by)
        .orderBy('id', request.order_by)
        .execute();
      yield* await presentActivity(viewer, 'customer', found);
      done += group.length;
    }
  }
  const filter = [
    from_date && `From ${from_date}`,
    to_date && `Until ${to_date}`,
    request.user_id && 'One user',
    request.search && `Search: ${request.search}`,
  ];
  const about = {
    name: 'User activity',
    organisation: stored.organisation,
    filter: filter.filter(Boolean).join(' · ') || 'All activity',
    timeZone: zone,
    createdAt: run.world.clock.now(),
  };
  await saveJobFile(
    run,
    () => done / Math.max(ids.length, 1),
    (output) => writeWorkbook(about, { title: 'Activity', columns: COLUMNS, rows: rows() }, output),
  );
}
