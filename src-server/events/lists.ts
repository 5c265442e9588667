import type { eventListCalls } from '../../src-shared/events/lists.ts';
import type { Handlers } from '../http/handler.ts';
import { prepareFilter } from '../query/prepare.ts';
import { readPage } from '../storage/queries.ts';
import { viewedEvents } from './filter.ts';
import { getEvents } from './queries.ts';

export const eventListHandlers: Handlers<typeof eventListCalls> = {
  listEvents: async (context, { body }) =>
    readPage(
      viewedEvents(context, await prepareFilter(context, 'events', body)).select('id'),
      body,
      (rows) =>
        getEvents(
          context,
          rows.map(({ id }) => id),
        ),
    ),
};
