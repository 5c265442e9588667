import { DONE } from '../../src-shared/contract/call.ts';
import type { tagCalls } from '../../src-shared/tags/calls.ts';
import type { Handlers } from '../http/handler.ts';
import { addTag, deleteTag, editTag, moveTag } from './commands.ts';
import { getTag, listLooseTags, listTags } from './queries.ts';

export const tagHandlers: Handlers<typeof tagCalls> = {
  async listTags(context, { query: { is_deleted, is_for_dashboard } }) {
    // A partner is shown findings, and not how the members organise them.
    const all = context.access.via === 'partner' ? [] : await listTags(context, is_deleted);
    return {
      tags: all.filter(
        (tag) => (is_for_dashboard ?? tag.is_for_dashboard) === tag.is_for_dashboard,
      ),
    };
  },

  listLooseTags: async (context) => ({ tags: await listLooseTags(context) }),

  addTag: (context, { body }) =>
    context.command(async (command) => getTag(command, await addTag(command, body, 'custom'))),

  adoptTag: (context, { body }) =>
    context.command(async (command) => getTag(command, await addTag(command, body, 'adopted'))),

  editTag: (context, { params, body }) =>
    context.command(async (command) => {
      await editTag(command, params.id, body);
      return getTag(command, params.id);
    }),

  moveTag: (context, { params, body }) =>
    context.command(async (command) => {
      await moveTag(command, params.id, body);
      return DONE;
    }),

  deleteTag: (context, { params }) =>
    context.command(async (command) => {
      await deleteTag(command, params.id);
      return DONE;
    }),
};
