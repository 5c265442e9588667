import type { Page, Paging, SortOrder } from '../../src-shared/contract/lists.ts';
import { displayName } from '../../src-shared/members/member.ts';
import type { Recording } from '../../src-shared/recordings/calls.ts';
import { toInstant } from '../../src-shared/time/clock.ts';
import { contains, readPage, searchTerms } from '../storage/queries.ts';
import type { Sql } from '../storage/store.ts';
import { oldestKept } from './commands.ts';

interface View extends Paging {
  search?: string | undefined;
  sort_by: 'started_at' | 'stored_bytes';
  order_by: SortOrder;
}

export function listRecordings(sql: Sql, now: number, view: View): Promise<Page<Recording>> {
  const query = sql
    .selectFrom('recordings')
    .innerJoin('organisations', 'organisations.id', 'recordings.org_id')
    .innerJoin('users', 'users.id', 'recordings.user_id')
    .selectAll('recordings')
    .select(['organisations.name', 'users.email', 'users.first_name', 'users.second_name'])
    .where('started_at', '>=', oldestKept(now))
    .where('parts', '>', 0)
    .where((it) =>
      it.and(
        searchTerms(view.search).map((term) =>
          it.or(
            ['organisations.sort_name', 'users.sort_name', 'users.email'].map((column) =>
              contains(column, term),
            ),
          ),
        ),
      ),
    )
    .orderBy(view.sort_by, view.order_by)
    .orderBy('recordings.id', view.order_by);
  return readPage(query, view, (rows) =>
    rows.map((row) => ({
      id: row.id,
      org_id: row.org_id,
      org_name: row.name,
      user_name: displayName(row),
      started_at: toInstant(row.started_at),
      ended_at: toInstant(row.ended_at),
      parts: row.parts,
      stored_bytes: row.stored_bytes,
    })),
  );
}
