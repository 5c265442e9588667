import { DONE } from '../../src-shared/contract/call.ts';
import type { handoverCalls } from '../../src-shared/handovers/calls.ts';
import type { Handlers } from '../http/handler.ts';
import { acceptHandover, reassignBelow, reassignOpenWork, recordHandover } from './commands.ts';
import { getHandover, listHandovers } from './queries.ts';

export const handoverHandlers: Handlers<typeof handoverCalls> = {
  listHandovers: (context, { query }) => listHandovers(context, query),
  getHandover: (context, { params }) => getHandover(context, params.id),

  // If it is cut short between two customers, the client's retry carries on with the same hand-over.
  async handOver(context, { body }) {
    const made = await context.command(async (command) => {
      const id = await recordHandover(command, body);
      if (body.reassign) await reassignOpenWork(command, id, body.to);
      return { id };
    });
    if (body.reassign) await reassignBelow(context, made.id, body.to);
    return made;
  },

  acceptHandover: (context, { params }) =>
    context.command(async (command) => {
      await acceptHandover(command, params.id);
      return DONE;
    }),
};
