import { z } from 'zod';
import { ById, defineCall, Id, text } from '../contract/call.ts';
import { LIMITS } from '../contract/limits.ts';
import { oneOrMany, pageOf, Paging, SortOrder } from '../contract/lists.ts';
import { read } from '../contract/permissions.ts';
import { Event, EventDetail } from './event.ts';
import { Magnitude } from './magnitude.ts';
import { ModuleKey } from './modules.ts';

export const EventSort = z.enum([
  'analyzed_time',
  'last_seen_at',
  'magnitude',
  'module',
  'host',
  'title',
]);
export type EventSort = z.output<typeof EventSort>;

export const EventListRequest = Paging.extend({
  menu_key: oneOrMany(ModuleKey),
  magnitude: oneOrMany(Magnitude),
  incident_id: Id.nullish(),
  asset_id: Id.nullish(),
  search_string: text(LIMITS.queryCharacters).nullish(),
  sort_by: EventSort.default('analyzed_time'),
  order_by: SortOrder.default('desc'),
});
export type EventListRequest = z.output<typeof EventListRequest>;

export const eventCalls = {
  listEvents: defineCall({
    summary: 'List events',
    method: 'POST',
    path: '/api/v2/events/list',
    permission: read('events'),
    body: EventListRequest,
    reply: pageOf(Event),
  }),
  getEvent: defineCall({
    summary: 'One event with its evidence',
    method: 'GET',
    path: '/api/v2/events/{id}',
    permission: read('events'),
    params: ById,
    reply: EventDetail,
  }),
};
