import { DateTime } from 'luxon';
import type { UserActivity } from '../../src-shared/activity/calls.ts';
import type { RequestFor } from '../../src-shared/reports/request.ts';
import { type Asker, byQuery, inOrderOf, type Listing, listingOf } from '../reports/listing.ts';
import { type SheetColumn, trendColumn } from '../reports/table.ts';
import { activityOfPeople, presentActivity } from './people.ts';

const COLUMNS: SheetColumn<UserActivity>[] = [
  trendColumn('Time', (it) => it.created_at),
  { header: 'User', width: 28, print: 100, tally: 'top', value: (it) => it.user_name },
  { header: 'Action', width: 14, print: 56, tally: 'top', value: (it) => it.action },
  { header: 'Kind', width: 14, tally: 'top', value: (it) => it.subject_kind },
  { header: 'About', width: 28, print: 130, value: (it) => it.subject_name },
  { header: 'What happened', width: 80, print: 380, value: (it) => it.description },
];

const idOf = ({ id }: { id: string }): string => id;

export function activityListing(asker: Asker, request: RequestFor<'user-activity'>): Listing {
  const { from_date, to_date, time_zone: zone, order_by } = request;
  const dayOf = (date: string): DateTime => DateTime.fromISO(date, { zone });
  let query = activityOfPeople(asker, 'customer', request);
  if (from_date) query = query.where('created_at', '>=', dayOf(from_date).toMillis());
  if (to_date) query = query.where('created_at', '<=', dayOf(to_date).endOf('day').toMillis());
  const visible = activityOfPeople(asker, 'customer', { order_by }).clearOrderBy();
  return listingOf(request, {
    title: 'Activity',
    columns: COLUMNS,
    filter: [
      from_date && `From ${from_date}`,
      to_date && `Until ${to_date}`,
      request.user_id && 'One user',
      request.search && `Search: ${request.search}`,
    ],
    matching: byQuery(query.clearSelect().select('id')),
    async load(ids) {
      const rows = await visible.where('id', 'in', ids).execute();
      return presentActivity(asker, 'customer', inOrderOf(ids, rows, idOf));
    },
    idOf,
  });
}
