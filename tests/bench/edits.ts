import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { sample, summary, timed } from './timing.ts';

/** What the incident list asks for when it opens. */
export async function measureDefaultPage({ call }) {
  const body = { query: '-status:closed', time_zone: 'UTC' };
  const open = () =>
    Promise.all([call('listIncidents', { body }), call('countIncidentsByPriority', { body })]);
  return summary(await sample(200, open, 50));
}

/** Gives a function that makes one edit as a window would, each time to another incident. */
async function editorIn({ call, user_id }) {
  const body = { query: '-status:closed', sort_by: 'host', limit: 500 };
  const { items } = await call('listIncidents', { body });
  const changes = [
    ({ priority }) => ({ priority: (priority + 1) % 3 }),
    ({ status }) => ({ status: status === 'in-progress' ? 'acknowledged' : 'in-progress' }),
    ({ assignee }) => ({ assignee: assignee ? null : user_id }),
  ];
  return async (run) => {
    const incident = items[run % items.length];
    const edit = { revision: incident.revision, ...changes[run % changes.length](incident) };
    const input = { params: { id: incident.incident_id }, body: edit };
    Object.assign(incident, await call('editIncident', input, { idempotencyKey: randomUUID() }));
  };
}

export const measureEdit = async (workspace) =>
  summary(await sample(200, await editorIn(workspace), 50));

/** An edit every tenth of a second, for as long as an import of new findings lasts. */
export async function measureEditInImport(workspace, events) {
  const edit = await editorIn(workspace);
  const { total } = await workspace.call('listEvents', { body: {} });
  const { ended } = await workspace.startImport(events, total);
  const state = { isImporting: true };
  const done = ended.finally(() => (state.isImporting = false));
  const times = [];
  while (state.isImporting) {
    times.push(await timed(() => edit(times.length)));
    await sleep(100);
  }
  await done;
  return summary(times);
}

/** From the request until its job has ended. Every one of the records must have changed. */
export async function measureBulk({ call, bulk, incidents, user_id }, size) {
  const query = `id:${incidents - size + 1}..${incidents}`;
  const { items } = await call('listIncidents', { body: { query } });
  if (items.length === 0) throw new Error('There is nothing to edit in bulk.');
  await bulk(query, { assignee: null, priority: 2 });
  const edit = async (run) => {
    const { changed } = await bulk(query, {
      assignee: run % 2 ? null : user_id,
      priority: run % 2 ? 2 : 1,
    });
    if (changed !== size) throw new Error(`A bulk edit changed ${changed} of ${size}.`);
  };
  return summary(await sample(6, edit));
}
