import { expect } from 'vitest';
import { csv, eventually } from './server.ts';

/** One incident for each row, as they are then listed. */
export async function openIncidents(client, ...rows) {
  const had = (await client.call('countIncidentsByPriority', { body: {} })).total;
  await client.import(
    csv(...rows.map((row, index) => ({ host: `h${had + index}.example`, ...row }))),
  );
  return (await client.incidents()).slice(had);
}

export const reread = (client, { incident_id: id }) =>
  client.call('getIncident', { params: { id } });

export const idsOf = (incidents) => incidents.map((it) => it.incident_id);

export const ended = (client, { id }) =>
  eventually(async () => {
    const edit = await client.call('getBulkEdit', { params: { id } });
    expect(edit.result).not.toBeNull();
    return edit;
  });

const targets = (acknowledge, resolve) => ({ acknowledge, resolve, business_hours: false });

export const policyWith = (change = {}) => ({
  targets: {
    P0: targets(30, 240),
    P1: targets(60, 480),
    P2: { ...targets(120, 960), business_hours: true },
  },
  hours: { days: [1, 2, 3, 4, 5], from: '09:00', to: '17:00', holidays: [] },
  p0_unacknowledged: 10,
  escalate_to: [],
  ...change,
});
