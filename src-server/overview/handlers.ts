import { DONE } from '../../src-shared/contract/call.ts';
import type { overviewCalls } from '../../src-shared/overview/calls.ts';
import type { Handlers } from '../http/handler.ts';
import { readFavourites, setFavourite } from './favourites.ts';
import { readOverview, readUrgent } from './queries.ts';
import { countVisit, forgetVisits, readVisits } from './visits.ts';

export const overviewHandlers: Handlers<typeof overviewCalls> = {
  getOverview: (context) => readOverview(context),
  listUrgentIncidents: async (context, { query }) => ({
    incidents: await readUrgent(context, query.assignee === 'me' ? context.userId : null),
  }),

  listFavourites: async ({ sql, actor }) => ({ pages: await readFavourites(sql, actor.user.id) }),
  markFavourite: (context, { body }) => setFavourite(context, body.page, true).then(() => DONE),
  unmarkFavourite: (context, { body }) => setFavourite(context, body.page, false).then(() => DONE),

  listPageVisits: async (context) => ({
    pages: context.access.flags.product_analytics ? await readVisits(context) : [],
  }),

  async recordPageVisit(context, { body }) {
    if (!context.access.flags.product_analytics) return { recorded: false };
    return context.command((command) =>
      countVisit(command, body.page).then(() => ({ recorded: true })),
    );
  },

  forgetPageVisits: (context) =>
    context.command((command) => forgetVisits(command).then(() => DONE)),
};
