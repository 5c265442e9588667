import { DONE } from '../../src-shared/contract/call.ts';
import type { eventCalls } from '../../src-shared/events/calls.ts';
import { incidentDisplayId } from '../../src-shared/incidents/incident.ts';
import type { Handlers } from '../http/handler.ts';
import { runCommand } from '../storage/command.ts';
import type { Row } from '../storage/rows.ts';
import { changeEvents } from './change.ts';
import { addToIncident, makeIncident } from './incidents.ts';
import { findEvent, getEvent, listAttributeValues } from './queries.ts';
import { revealSecret } from './secrets.ts';
import { listSplits, setSplit } from './splits.ts';

const named = ({
  id,
  number,
}: Row<'incidents'>): { incident_id: string; incident_display_id: string } => ({
  incident_id: id,
  incident_display_id: incidentDisplayId(number),
});

export const eventHandlers: Handlers<typeof eventCalls> = {
  getEvent: (context, { params }) => getEvent(context, params.id),

  editEvent: (context, { params, body }) =>
    context.command(async (command) => {
      const [result] = await changeEvents(command, [await findEvent(command, params.id)], body);
      if (result?.refusal) throw result.refusal;
      return getEvent(command, params.id);
    }),

  async addEvents(context, { body }) {
    const { addEvents } = await import('./entry.ts');
    return context.command((command) => addEvents(command, context.world.keyring, body));
  },

  makeIncidentFromEvents: (context, { body }) =>
    context.command(async (command) => named(await makeIncident(command, body))),

  addEventsToIncident: (context, { body }) =>
    context.command(async (command) => named(await addToIncident(command, body))),

  // Not the call's own command, whose reply would be stored, and repeated without a record.
  revealSecret: (context, { params, body }) =>
    runCommand(context.world, context, async (command) => ({
      text: await revealSecret(command, context.world.keyring, params.id, body.kind),
    })),

  listAttributeValues: async (context, { params, query }) => ({
    values: await listAttributeValues(context, params.module, query.attribute),
  }),

  listModuleSplits: async (context) => ({ splits: await listSplits(context) }),

  setModuleSplit: (context, { params, body }) =>
    context.command(async (command) => {
      await setSplit(command, params.module, body);
      return DONE;
    }),

  removeModuleSplit: (context, { params }) =>
    context.command(async (command) => {
      await setSplit(command, params.module, null);
      return DONE;
    }),
};
