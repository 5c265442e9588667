import { z } from 'zod';
import { ById, defineCall, Done, Id, Instant, text } from '../contract/call.ts';
import { LIMITS } from '../contract/limits.ts';
import { read, write } from '../contract/permissions.ts';
import { Priority } from '../incidents/lifecycle.ts';
import { EventEdit } from './change.ts';
import { SecretKind } from './credentials.ts';
import { EventDetail, Evidence } from './event.ts';
import { ModuleKey } from './modules.ts';

const Given = z.string().nullish();

/** The columns of a file of events. The pipeline checks their values, a record at a time. */
export const NewEvent = z.strictObject({
  module: ModuleKey,
  issue: Given,
  title: Given,
  magnitude: Given,
  host: Given,
  port: z.number().nullish(),
  url: Given,
  source_url: Given,
  location: Given,
  cves: z.array(z.string()).optional(),
  cvss: z.number().nullish(),
  tags: z.array(z.string()).optional(),
  seen_at: Given,
  posted_at: Given,
  description: Given,
  evidence: Evidence.optional(),
  attributes: z.record(z.string(), Given).optional().describe("Its module's own fields"),
  secrets: z.partialRecord(SecretKind, Given).optional().describe('Stored sealed'),
  card_number: Given.describe('Only its BIN and last four digits are kept'),
  credential_status: Given,
  vip: z.boolean().optional(),
});
export type NewEvent = z.output<typeof NewEvent>;

const AddedEvents = z.object({
  created: z.int(),
  duplicate: z.int(),
  incidents: z.int().describe('How many incidents the rules opened'),
  ids: z
    .array(Id.nullable())
    .describe('The event of each record, in order; null if it was refused'),
  refused: z.array(z.object({ index: z.int(), reason: z.string() })),
});
export type AddedEvents = z.output<typeof AddedEvents>;

const ModuleSplit = z.object({
  module: ModuleKey,
  from_module: ModuleKey.describe('Where its findings were filed before'),
  split_at: Instant.describe('Always at 00:00:00 UTC'),
});
export type ModuleSplit = z.output<typeof ModuleSplit>;

export const NewSplit = z.object({ from_module: ModuleKey, date: z.iso.date('Choose a day') });

const event_ids = z.array(Id).min(1).max(LIMITS.pageRows);

export const NewIncident = z.object({
  event_ids,
  title: text(500).min(1, 'An incident needs a title'),
  priority: Priority,
});

const NamedIncident = z.object({ incident_id: Id, incident_display_id: z.string() });

export const eventCalls = {
  getEvent: defineCall({
    summary: 'One event with its evidence',
    method: 'GET',
    path: '/api/v2/events/{id}',
    permission: read('events'),
    params: ById,
    reply: EventDetail,
  }),
  editEvent: defineCall({
    summary: 'Triage an event; 409 if a field that it sets has changed since `revision`',
    method: 'PATCH',
    path: '/api/v2/events/{id}',
    permission: write('events'),
    params: ById,
    body: EventEdit,
    reply: EventDetail,
  }),
  addEvents: defineCall({
    summary: 'Add events, which are de-duplicated and judged by the rules as imported ones are',
    method: 'POST',
    path: '/api/v2/events',
    permission: write('events'),
    body: z.object({
      events: z.array(NewEvent).min(1).max(LIMITS.pageRows),
      source: z.enum(['api', 'manual']).default('api'),
    }),
    reply: AddedEvents,
  }),
  makeIncidentFromEvents: defineCall({
    summary: 'Open an incident for events of one module, which leave any that they are in',
    method: 'POST',
    path: '/api/v2/events/make-incident',
    permission: write('events'),
    body: NewIncident,
    reply: NamedIncident,
  }),
  addEventsToIncident: defineCall({
    summary: 'Move events into an incident of their module',
    method: 'POST',
    path: '/api/v2/events/add-to-incident',
    permission: write('events'),
    body: z.object({ event_ids, incident_id: Id }),
    reply: NamedIncident,
  }),
  revealSecret: defineCall({
    summary: "Read one of an event's secrets. Each time is recorded",
    method: 'POST',
    path: '/api/v2/events/{id}/reveal',
    permission: write('secrets'),
    params: ById,
    body: z.object({ kind: SecretKind }),
    reply: z.object({ text: z.string() }),
  }),
  listAttributeValues: defineCall({
    summary: "The commonest values of one of a module's attributes, among its latest 5,000 events",
    method: 'GET',
    path: '/api/v2/modules/{module}/values',
    permission: read('events'),
    params: z.object({ module: ModuleKey }),
    query: z.object({ attribute: text(100) }),
    reply: z.object({ values: z.array(z.string()) }),
  }),
  listModuleSplits: defineCall({
    summary: 'The days from which findings were filed under a module of their own',
    method: 'GET',
    path: '/api/v2/module-splits',
    permission: read('events'),
    reply: z.object({ splits: z.array(ModuleSplit) }),
  }),
  setModuleSplit: defineCall({
    summary: 'Record that a module was split from another, at 00:00:00 UTC on a day',
    method: 'PUT',
    path: '/api/v2/module-splits/{module}',
    permission: write('organisation'),
    params: z.object({ module: ModuleKey }),
    body: NewSplit,
    reply: Done,
  }),
  removeModuleSplit: defineCall({
    summary: "Remove the record of a module's split",
    method: 'DELETE',
    path: '/api/v2/module-splits/{module}',
    permission: write('organisation'),
    params: z.object({ module: ModuleKey }),
    reply: Done,
  }),
};
