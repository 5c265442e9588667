import { DONE } from '../../src-shared/contract/call.ts';
import type { filterCalls } from '../../src-shared/filters/calls.ts';
import type { Handlers } from '../http/handler.ts';
import { contains, readPage, searchTerms } from '../storage/queries.ts';
import { deleteFilter, editFilter, saveFilter } from './commands.ts';
import { getFilter, presentFilters, visibleFilters } from './queries.ts';

export const filterHandlers: Handlers<typeof filterCalls> = {
  listSavedFilters(context, { query }) {
    let filters = visibleFilters(context).orderBy('sort_name').orderBy('id');
    if (query.subject) filters = filters.where('subject', '=', query.subject);
    for (const term of searchTerms(query.search))
      filters = filters.where(contains('sort_name', term));
    return readPage(filters, query, (rows) => presentFilters(context, rows));
  },

  getSavedFilter: (context, { params }) => getFilter(context, params.id),

  saveFilter: (context, { body }) =>
    context.command(async (command) => getFilter(command, await saveFilter(command, body))),

  editSavedFilter: (context, { params, body }) =>
    context.command(async (command) => {
      await editFilter(command, params.id, body);
      return getFilter(command, params.id);
    }),

  deleteSavedFilter: (context, { params }) =>
    context.command(async (command) => {
      await deleteFilter(command, params.id);
      return DONE;
    }),
};
