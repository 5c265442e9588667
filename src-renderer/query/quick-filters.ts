import { readableModules, type Rights } from '../../src-shared/access/rights.ts';
import { MAGNITUDE_NAMES } from '../../src-shared/events/magnitude.ts';
import { MODULE_NAMES } from '../../src-shared/events/modules.ts';

export const NOT_CLOSED = '-status:closed';

export type QuickField = 'status' | 'assignee' | 'module' | 'magnitude' | 'created';

/** A chip that is always there, with the clauses that it offers and their labels. */
export interface QuickFilter {
  name: string;
  offers: [clause: string, label: string][];
}

export const quickFilters = (rights: Rights): Record<QuickField, QuickFilter> => ({
  status: {
    name: 'Status',
    offers: [
      [NOT_CLOSED, 'Not closed'],
      ['status:open', 'Open'],
      ['status:in-progress', 'In progress'],
      ['status:closed', 'Closed'],
      ['', 'All'],
    ],
  },
  assignee: {
    name: 'Assign',
    offers: [
      ['', 'All'],
      ['assignee:me', 'Assigned to me'],
      ['assignee:none', 'Unassigned'],
    ],
  },
  module: {
    name: 'Module',
    offers: [
      ['', 'All'],
      ...readableModules(rights).map((key): [string, string] => [
        `module:${key}`,
        MODULE_NAMES[key],
      ]),
    ],
  },
  magnitude: {
    name: 'Magnitude',
    offers: [
      ['', 'All'],
      ...Object.entries(MAGNITUDE_NAMES).map(([key, name]): [string, string] => [
        `magnitude:${key}`,
        name,
      ]),
    ],
  },
  created: {
    name: 'Created',
    offers: [
      ['', 'All time'],
      ['created:today', 'Today'],
      ['created:-7d', 'Last 7 days'],
      ['created:-30d', 'Last 30 days'],
      ['created:-3mo', 'Last 3 months'],
      ['created:-1y', 'Last year'],
    ],
  },
});
