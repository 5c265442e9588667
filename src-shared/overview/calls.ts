import { z } from 'zod';
import { defineCall, Done, Instant } from '../contract/call.ts';
import { read, signedIn } from '../contract/permissions.ts';
import { ModuleKey } from '../events/modules.ts';
import { Incident } from '../incidents/incident.ts';

/** A menu's key, or the path of another page without its first slash. It outlives a new slug. */
const PageName = z.string().regex(/^[a-z\d][a-z\d/-]{0,79}$/, 'Not a page');

export const MOST_FAVOURITES = 30;

export const Counts = z.object({ P0: z.int(), P1: z.int(), P2: z.int(), total: z.int() });
export type Counts = z.output<typeof Counts>;

export const Overview = z.object({
  has_incidents: z.boolean().describe('Open or closed'),
  open: Counts,
  mine: Counts,
  unassigned: Counts,
  modules: z.array(Counts.extend({ menu_key: ModuleKey })).describe('The most urgent first'),
});
export type Overview = z.output<typeof Overview>;

export const Visit = z.object({ page: PageName, visits: z.int(), last_visited_at: Instant });
export type Visit = z.output<typeof Visit>;

const OnePage = z.object({ page: PageName });

export const overviewCalls = {
  getOverview: defineCall({
    summary: 'Count the incidents that are not closed, by priority, assignee and module',
    method: 'GET',
    path: '/api/v2/overview',
    permission: read('incidents'),
    reply: Overview,
  }),
  listUrgentIncidents: defineCall({
    summary: 'The five most urgent incidents that are not closed, of yours or of nobody',
    method: 'GET',
    path: '/api/v2/overview/urgent',
    permission: read('incidents'),
    query: z.object({ assignee: z.enum(['me', 'unassigned']).default('me') }),
    reply: z.object({ incidents: z.array(Incident) }),
  }),
  listFavourites: defineCall({
    summary: 'The pages in your Favorites, which are the same in every organisation',
    method: 'GET',
    path: '/api/v2/favourites',
    permission: signedIn,
    reply: z.object({ pages: z.array(PageName) }),
  }),
  markFavourite: defineCall({
    summary: 'Add a page to your Favorites',
    method: 'POST',
    path: '/api/v2/favourites/mark',
    permission: signedIn,
    body: OnePage,
    reply: Done,
  }),
  unmarkFavourite: defineCall({
    summary: 'Take a page out of your Favorites',
    method: 'POST',
    path: '/api/v2/favourites/unmark',
    permission: signedIn,
    body: OnePage,
    reply: Done,
  }),
  recordPageVisit: defineCall({
    summary: 'Count a page view, if the organisation has product analytics on',
    method: 'POST',
    path: '/api/v2/visits',
    permission: read('access'),
    body: OnePage.extend({ name: z.literal('Page Visited').default('Page Visited') }),
    reply: z.object({ recorded: z.boolean() }),
  }),
  listPageVisits: defineCall({
    summary: 'The pages that you have visited in this organisation, the latest first',
    method: 'GET',
    path: '/api/v2/visits',
    permission: read('access'),
    reply: z.object({ pages: z.array(Visit) }),
  }),
  forgetPageVisits: defineCall({
    summary: 'Forget the pages that you have visited in this organisation',
    method: 'DELETE',
    path: '/api/v2/visits',
    permission: read('access'),
    reply: Done,
  }),
};
