import { z } from 'zod';
import { Id } from '../../src-shared/contract/call.ts';
import { type IncidentFilter, IncidentSort, QueueSort } from '../../src-shared/incidents/lists.ts';
import { ListParams } from '../grid/list-view.ts';
import { NOT_CLOSED } from '../query/quick-filters.ts';
import { timeZone } from '../shell/Time.tsx';

/** The incident list's route. */
export const IncidentParams = ListParams.extend({
  sort: IncidentSort.catch('created_at'),
  q: z.string().catch(NOT_CLOSED),
});
export type IncidentParams = z.output<typeof IncidentParams>;

export const QueueParams = IncidentParams.extend({
  sort: QueueSort.catch('created_at'),
  customer: Id.optional().catch(undefined),
});
export type QueueParams = z.output<typeof QueueParams>;

export const filterOf = (query: string): IncidentFilter => ({ query, time_zone: timeZone() });

export const incidentWindowPath = (id: string): string => `/incidents/${id}`;
