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

/** Reads the table of counts if that knows all that is asked, and else counts the events. */
export async function countEvents(viewer: Viewer, filter: Prepared<EventFilter>): Promise<number> {
  const test = eventTest(filter);
  const isCounted = comparisonsOf(test).every(({ field }) => COUNTED.includes(field));
  if (!isCounted || filter.incident_id || filter.asset_id)
    return countOf(filteredEvents(viewer, filter));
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
    return readPage(
      viewedEvents(context, request),
      body,
      (rows) =>
        getEvents(
          context,
          rows.map(({ id }) => id),
        ),
      countEvents(context, request),
    );
  },
};
