import { sql as raw } from 'kysely';
import type { EventFilter, eventListCalls } from '../../src-shared/events/lists.ts';
import { inReadableModule } from '../access/modules.ts';
import type { Handlers, Viewer } from '../http/handler.ts';
import { type Prepared, prepareFilter } from '../query/prepare.ts';
import { comparisonsOf } from '../query/resolve.ts';
import { compileWhere, plain } from '../query/sql.ts';
import { countOf, readPage } from '../storage/queries.ts';
import { eventTest, filteredEvents, viewedEvents } from './filter.ts';
import { getEvents } from './queries.ts';

const COUNTED = ['module', 'status', 'magnitude'];

/** With this many, a page of them is seldom far along the index. */
const MANY = 5000;

const isCounted = (filter: Prepared<EventFilter>): boolean =>
  !filter.incident_id &&
  !filter.asset_id &&
  comparisonsOf(eventTest(filter)).every(({ field }) => COUNTED.includes(field));

/** Reads the table of counts if that knows all that is asked, and else counts the events. */
export async function countEvents(viewer: Viewer, filter: Prepared<EventFilter>): Promise<number> {
  const test = eventTest(filter);
  if (!isCounted(filter)) return countOf(filteredEvents(viewer, filter));
  const { total } = await viewer.sql
    .selectFrom('event_counts')
    .select(raw<number>`coalesce(sum(total), 0)`.as('total'))
    .where('org_id', '=', viewer.orgId)
    .where(inReadableModule(viewer))
    .where(compileWhere(test, (comparison) => plain(raw.ref(comparison.field))(comparison)))
    .executeTakeFirstOrThrow();
  return total;
}

export const eventListHandlers: Handlers<typeof eventListCalls> = {
  async listEvents(context, { body }) {
    const request = await prepareFilter(context, 'events', body);
    const total = countEvents(context, request);
    const isCommon = isCounted(request) && (await total) >= MANY;
    return readPage(
      viewedEvents(context, request, isCommon ? 'walk' : 'scan'),
      body,
      (rows) =>
        getEvents(
          context,
          rows.map(({ id }) => id),
        ),
      total,
    );
  },
};
