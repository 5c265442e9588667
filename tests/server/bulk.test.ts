import { expect, test } from 'vitest';
import { runBulkEdit } from '../../src-server/bulk/running.ts';
import { sweep } from '../../src-server/jobs/sweep.ts';
import { runCommand } from '../../src-server/storage/command.ts';
import { DAY, MINUTE, toInstant } from '../../src-shared/time/clock.ts';
import { csv, runJobs, startWorkspace } from '../support/server.ts';
import { accessOf, grants, outcomeOf } from '../support/tenancy.ts';
import { ended, idsOf, openIncidents, reread } from '../support/triage.ts';

const bulk = (client, target, change) =>
  client.call('editIncidents', { body: { ...target, change } });
const undo = (client, { id }) => client.call('undoIncidentEdits', { params: { id } });
const records = async (client, { id }, query = {}) =>
  (await client.call('listBulkRecords', { params: { id }, query })).items;
const essence = (rows) => rows.map((it) => ({ ...it, revision: 0, updated_at: 0 }));

test('each record has its own result, and the one comment goes on all that were not refused', async () => {
  const { owner, addMember } = await startWorkspace();
  const analyst = await addMember('org-user');
  const all = await openIncidents(
    owner,
    {},
    { magnitude: 'high' },
    {},
    { module: 'dns' },
    { module: 'ssl' },
  );
  await owner.edit(all[2], { archived: true });
  await owner.call('setUserPermissions', {
    params: { org_id: owner.orgId, uid: analyst.userId },
    body: grants({ dns: 'read', ssl: 'restricted' }),
  });
  const edit = await bulk(analyst, { ids: idsOf(all) }, { priority: 0, comment: 'One campaign.' });
  expect(edit).toMatchObject({ result: 'partial', total: 5, changed: 1, unchanged: 1, failed: 3 });
  expect(await records(analyst, edit, { outcome: 'failed' })).toMatchObject([
    { name: 'INC-3 A finding', message: expect.stringContaining('archived') },
    { name: 'INC-4 A finding', message: expect.stringContaining('not change it') },
    { id: null, name: null, source: 'Id 5', message: 'Not found.' },
  ]);
  const comments = await Promise.all(
    all.map(async (it) => (await owner.activity(it)).some((entry) => entry.comment)),
  );
  expect(comments).toEqual([true, true, false, false, false]);
  expect((await bulk(analyst, { filter: { query: 'priority:P0' } }, { priority: 0 })).result).toBe(
    'no-change',
  );
  expect((await bulk(owner, { filter: {} }, { status: 'reopened' })).result).toBe('all-failed');
  expect(await outcomeOf(undo(owner, edit))).toBe('not_found');

  for (const [target, change, message] of [
    [{}, { priority: 1 }, 'either ids or a filter'],
    [{ filter: { prioritty: 0 } }, { priority: 1 }, 'prioritty'],
    [{ filter: {} }, {}, 'what to change'],
    [{ filter: {} }, { status: 'closed', close_reason: 'false-positive' }, 'needs a comment'],
  ]) {
    await expect(bulk(owner, target, change)).rejects.toThrow(message);
  }
});

test("undo restores incidents and their events, but never over someone's later edit", async () => {
  const { owner, addMember, clock, world } = await startWorkspace();
  const colleague = await addMember('org-user');
  const [a, b] = await openIncidents(owner, { tags: 'kept' }, {}, {});
  await owner.edit(a, {
    status: 'in-progress',
    assignee: colleague.userId,
    waiting_until: toInstant(clock.now() + DAY),
  });
  await owner.edit(await owner.edit(b, { status: 'resolved' }), { status: 'reopened' });
  const snapshot = async () => [essence(await owner.incidents()), essence(await owner.events())];
  const open = await snapshot();
  const closing = {
    status: 'closed',
    close_reason: 'irrelevant',
    priority: 2,
    assignee: owner.userId,
    add_tags: ['kept', 'new'],
    validation: 'successful',
  };
  clock.sleep(MINUTE);
  const first = await bulk(owner, { filter: {} }, { ...closing, archived: true });
  expect(await owner.incidents()).toEqual([]);
  expect(await undo(owner, first)).toMatchObject({ result: 'complete', changed: 3 });
  expect(await snapshot()).toEqual(open);
  await expect(undo(owner, first)).rejects.toThrow('already been undone');

  const second = await bulk(owner, { filter: {} }, closing);
  const closed = await snapshot();
  clock.sleep(MINUTE);
  await undo(owner, await bulk(owner, { filter: {} }, { status: 'reopened' }));
  expect(await snapshot()).toEqual(closed);

  const third = await bulk(owner, { filter: {} }, { priority: 1 });
  await colleague.edit(await reread(owner, a), { priority: 0 });
  await colleague.edit(await reread(owner, b), { assignee: colleague.userId });
  const partly = await undo(owner, third);
  expect((await records(owner, partly, { outcome: 'failed' }))[0].message).toContain(
    'changed to P0',
  );
  expect(await owner.incidents()).toMatchObject([
    { priority: 0 },
    { priority: 2, assignee: colleague.userId },
    { priority: 2 },
  ]);
  clock.sleep(8 * DAY);
  await sweep(world);
  expect(await outcomeOf(undo(owner, second))).toBe('not_found');
});

test('undo and reopening leave alone the events that were judged or found since', async () => {
  const { owner, clock } = await startWorkspace();
  await owner.import(csv(...['a', 'b'].map((it) => ({ host: `${it}.example` }))));
  const [a, b] = await owner.incidents();
  const resolving = await bulk(owner, { filter: {} }, { status: 'resolved' });
  clock.sleep(MINUTE);
  const change = { status: 'closed', close_reason: 'informational' };
  await owner.call('editEvents', { body: { filter: {}, change } });
  await owner.edit(await reread(owner, b), { status: 'reopened' });
  await undo(owner, resolving);
  expect(await owner.events()).toMatchObject([change, change]);

  await bulk(owner, { filter: {} }, { status: 'resolved' });
  const reopening = await bulk(owner, { filter: {} }, { status: 'reopened' });
  clock.sleep(MINUTE);
  await owner.import(csv({ port: 8443 }));
  expect(await records(owner, await undo(owner, reopening))).toMatchObject([
    { id: a.incident_id, outcome: 'failed', message: expect.stringContaining('Its events') },
    { outcome: 'changed' },
  ]);
  expect(await owner.incidents()).toMatchObject([{ status: 'reopened' }, { status: 'resolved' }]);
});

test('a large one is a job that carries on, spares edits made meanwhile, and can be cancelled', async () => {
  const { owner, world } = await startWorkspace({ jobs: false });
  const runner = runJobs(world);
  await owner.import(csv(...Array.from({ length: 620 }, (_, it) => ({ host: `h${it}.example` }))));
  await runner.stop();
  const counts = () => owner.call('countIncidentsByPriority', { body: {} });
  /** As a runner that dies after its first step would. */
  async function runOneStep({ id }) {
    const who = { ...owner, rights: (await accessOf(owner)).rights };
    const job = { id, org_id: owner.orgId, created_by: owner.userId };
    const step = (_progress, work) =>
      runCommand(world, who, work).then(() => Promise.reject(new Error('Died')));
    await expect(runBulkEdit({ world, job, step })).rejects.toThrow('Died');
  }

  const cancelled = await bulk(owner, { filter: {} }, { priority: 0 });
  expect(cancelled).toMatchObject({ state: 'queued', total: 620, result: null });
  await runOneStep(cancelled);
  await expect(undo(owner, cancelled)).rejects.toThrow('still running');
  await owner.call('cancelJob', { params: { id: cancelled.id } });
  expect(await ended(owner, cancelled)).toMatchObject({ result: 'partial', changed: 500 });
  await undo(owner, cancelled);
  expect(await counts()).toMatchObject({ P1: 620 });

  const edit = await bulk(owner, { filter: {} }, { priority: 2, comment: 'Only said once.' });
  await runOneStep(edit);
  const [[first], [last]] = await Promise.all(
    ['asc', 'desc'].map((order_by) => owner.incidents({ order_by, limit: 1 })),
  );
  await owner.edit(last, { priority: 0 });
  runJobs(world);
  expect(await ended(owner, edit)).toMatchObject({ state: 'done', changed: 619, failed: 1 });
  expect((await owner.activity(first)).filter((it) => it.comment)).toHaveLength(1);
  const straddling = await records(owner, edit, { page: 167, limit: 3 });
  expect(straddling.map((it) => it.name.slice(0, 7))).toEqual(['INC-499', 'INC-500', 'INC-501']);
  await ended(owner, await undo(owner, edit));
  expect(await counts()).toEqual({ P0: 1, P1: 619, P2: 0, total: 620 });
});

test('validations come from a file as people save it, and each bad line is named', async () => {
  const { owner } = await startWorkspace();
  await openIncidents(owner, {}, {}, {}, {});
  const upload = (text) =>
    owner.call('uploadValidations', { body: Buffer.from(`\uFEFF${text}`, 'utf16le') });
  const lines = [
    'Checked in June',
    '',
    'Status;Incident ID;VALIDATION status',
    'Open;inc-1; successful ',
    'Open;"2";Unsuccessful',
    'Open;INC-1;Successful',
    ';;',
    'Open;INC-3;Successful',
    'Open;INC-3;Pending',
    'Open;INC-4;N/A',
    'Open;INC-99;Pending',
    'Open;four;Pending',
    'Open;INC-4;Maybe',
  ];
  const edit = await upload(lines.join('\r\n'));
  expect(edit).toMatchObject({ changed: 2, unchanged: 1, failed: 6 });
  expect(
    (await records(owner, edit, { outcome: 'failed' })).map((it) => `${it.source}: ${it.message}`),
  ).toEqual([
    'Line 8: The file gives it two different statuses.',
    'Line 9: The file gives it two different statuses.',
    'Line 10: Not applicable follows from the Co-Manage licence, and cannot be set.',
    'Line 11: There is no INC-99.',
    'Line 12: "four" is not an incident\'s id, such as INC-42.',
    'Line 13: "Maybe" is not Pending, Successful or Unsuccessful.',
  ]);
  const validations = async () => (await owner.incidents()).map((it) => it.validation);
  expect(await validations()).toEqual(['successful', 'unsuccessful', 'pending', 'pending']);
  await undo(owner, edit);
  expect(new Set(await validations())).toEqual(new Set(['pending']));
  await expect(upload('Title,Host\na,b')).rejects.toThrow('columns Incident and Validation');
});

test('events are changed in bulk too, and their incident closes with the last of them', async () => {
  const { owner, clock } = await startWorkspace();
  await owner.import(csv({ port: 1 }, { port: 2 }, { host: 'b.example' }));
  const before = essence(await owner.events());
  const statuses = async () => (await owner.incidents()).map((it) => it.status);
  clock.sleep(MINUTE);
  const change = { status: 'resolved', flagged: true, add_tags: ['patched'] };
  const edit = await owner.call('editEvents', {
    body: { filter: { query: 'host:a.example' }, change },
  });
  expect(await records(owner, edit)).toMatchObject([
    { name: 'A finding, a.example', outcome: 'changed' },
    { outcome: 'changed' },
  ]);
  expect(await statuses()).toEqual(['resolved', 'open']);
  expect(await outcomeOf(undo(owner, edit))).toBe('not_found');
  await owner.call('undoEventEdits', { params: { id: edit.id } });
  expect(essence(await owner.events())).toEqual(before);
  expect(await statuses()).toEqual(['reopened', 'open']);
});
