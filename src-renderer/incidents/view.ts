import { z } from 'zod';
import { ModuleKey } from '../../src-shared/events/modules.ts';
import { type IncidentFilter, IncidentSort } from '../../src-shared/incidents/lists.ts';
import { Priority } from '../../src-shared/incidents/lifecycle.ts';
import { toInstant } from '../../src-shared/time/clock.ts';
import { ListParams } from '../grid/list-view.ts';
import { timeZone } from '../shell/Time.tsx';
import { midnightIn } from '../time/midnight.ts';

/** The incident list's route. */
export const IncidentParams = ListParams.extend({
  sort: IncidentSort.catch('created_at'),
  status: z.enum(['active', 'open', 'in-progress', 'closed', 'all']).catch('active'),
  priority: z.coerce.number().pipe(Priority).optional().catch(undefined),
  assign: z.enum(['me', 'unassigned']).optional().catch(undefined),
  module: ModuleKey.optional().catch(undefined),
  days: z.coerce
    .number()
    .pipe(z.literal([0, 7, 30, 90]))
    .optional()
    .catch(undefined),
});
export type IncidentParams = z.output<typeof IncidentParams>;

export const NO_FILTER: Partial<IncidentParams> = {
  q: '',
  status: 'all',
  priority: undefined,
  assign: undefined,
  module: undefined,
  days: undefined,
};

export function filterOf({
  q,
  status,
  priority,
  assign,
  module,
  days,
}: IncidentParams): IncidentFilter {
  return {
    search_string: q,
    status: status === 'active' ? ['open', 'in-progress'] : status === 'all' ? undefined : status,
    priority,
    assignee: assign,
    menu_key: module,
    // From midnight, so that the filter, and with it the cached list, holds all day.
    from_date: days === undefined ? undefined : toInstant(midnightIn(timeZone(), Date.now(), days)),
  };
}

export const incidentWindowPath = (id: string): string => `/incidents/${id}`;
