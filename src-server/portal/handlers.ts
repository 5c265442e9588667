import { DONE } from '../../src-shared/contract/call.ts';
import type { portalCalls } from '../../src-shared/portal/calls.ts';
import type { Handlers } from '../http/handler.ts';
import { addEntry, editEntry, removeEntry } from './commands.ts';
import { readPortal } from './edits.ts';

export const portalHandlers: Handlers<typeof portalCalls> = {
  getPortal: async ({ sql }) => ({ entries: await readPortal(sql) }),
  addPortalEntry: (context, { body }) => context.command((command) => addEntry(command, body)),
  editPortalEntry: (context, { params, body }) =>
    context.command((command) => editEntry(command, params.menu_key, body)),
  removePortalEntry: (context, { params }) =>
    context.command(async (command) => {
      await removeEntry(command, params.menu_key);
      return DONE;
    }),
};
