import { expect, test } from 'vitest';
import { sweep } from '../../src-server/jobs/sweep.ts';
import { keepTime } from '../../src-server/sla/timekeeper.ts';
import { DAY } from '../../src-shared/time/clock.ts';
import { rowReader } from '../isolation/database.ts';
import { unzipped } from '../support/documents.ts';
import { csv, eventually, startWorkspace } from '../support/server.ts';
import { startProvider } from '../support/tenancy.ts';
import { idsOf, openIncidents, policyWith } from '../support/triage.ts';

test('export leaves secrets out, and retention and deletion take them, with tags and hand-overs', async () => {
  const { world, clock, provider, customer, hire } = await startProvider();
  const owner = await customer('Bank');
  const night = await hire(owner.orgId, 'org-user', 'Night');
  await owner.import(csv(...['Old', 'New'].map((title) => ({ title, password: 'Tr0ub4dor&3' }))));
  for (const it of await owner.incidents()) await owner.edit(it, { assignee: owner.userId });
  await owner.call('handOver', { body: { to: night.userId, note: 'A quiet day.' } });
  const { id: parent_id } = await owner.call('addTag', { body: { name: 'parent' } });
  await owner.call('addTag', { body: { name: 'child', parent_id } });
  const counts = () =>
    Promise.all(
      ['event_secrets', 'handover_incidents', 'handovers', 'tags', 'files_with_secrets'].map(
        async (table) => (await world.db.read.selectFrom(table).selectAll().execute()).length,
      ),
    );

  const params = { id: (await owner.call('exportCustomer', { body: {} })).id };
  await eventually(async () => expect((await owner.call('getJob', { params })).state).toBe('done'));
  const exported = unzipped(await (await owner.send('downloadJobFile', { params })).arrayBuffer());
  expect(exported).toContain('A quiet day.');
  expect(exported).not.toMatch(/Tr0ub4dor|sealed1/);

  await owner.edit((await owner.incidents())[0], { status: 'resolved' });
  await owner.call('setRetention', { body: { closed_incidents: 30, activity: null, files: 7 } });
  clock.sleep(31 * DAY);
  await sweep(world);
  expect(await counts()).toEqual([1, 1, 1, 2, 1]);

  await provider.call('deleteCustomer', { params: { id: owner.orgId }, body: { name: 'Bank' } });
  await eventually(async () => expect(await counts()).toEqual([0, 0, 0, 0, 0]));
});

test('an MSSP with merges, tags and hand-overs can be deleted, and its customer carries on', async () => {
  const { world, clock, provider, customer, hire } = await startProvider();
  const mssp = await customer('Watch', { status: 'mssp' });
  const bank = await customer('Bank', { mssp_org_id: mssp.orgId });
  const manager = await hire(mssp.orgId, 'audit', 'Manager');
  const night = await hire(mssp.orgId, 'org-user', 'Night');
  // More than a first batch of the deletion, so that a row goes before those that refer to it.
  const [id, ...ids] = idsOf(await openIncidents(mssp, {}, {}, {}, {}, {}, {}));
  await mssp.call('mergeIncidents', { params: { id }, body: { ids } });
  const { id: parent_id } = await mssp.call('addTag', { body: { name: 'parent' } });
  for (const name of 'abcde') await mssp.call('addTag', { body: { name, parent_id } });
  const escalate_to = [manager.userId, bank.userId];
  await bank.call('setSla', { body: { policy: policyWith({ escalate_to }) } });
  const [incident] = await openIncidents(bank, {});
  await bank.edit(incident, { assignee: mssp.userId });
  await mssp.call('handOver', { body: { to: night.userId } });

  const job = await provider.call('deleteCustomer', {
    params: { id: mssp.orgId },
    body: { name: 'Watch' },
  });
  const ended = await eventually(async () => {
    const found = await provider.call('getJob', { params: { id: job.id } });
    expect(found.finished_at).not.toBeNull();
    return found;
  });
  expect(ended.state).toBe('done');
  clock.sleep(DAY);
  await keepTime(world);
  expect((await bank.activity(incident))[0]).toMatchObject({
    action: 'escalated',
    details: { new: 'Bank Owner' },
  });
});

test('no password stays behind in a refusal, in evidence or in a file that could not be read', async () => {
  const { owner, world } = await startWorkspace();
  const lines = [
    'module,title,account,severity,Password (cleartext),Client secret',
    'credentials,Leak,a@a.example,zebra-one',
    'credentials,Leak,b@a.example,high,zebra-two,zebra-three',
  ];
  expect(await owner.import(`${lines.join('\n')}\n`)).toMatchObject({ created: 1, invalid: 1 });
  expect(await owner.import('email,password\nc@a.example,zebra-four\n')).toMatchObject({ read: 0 });
  await sweep(world);
  expect(await world.db.read.selectFrom('file_chunks').select('start').execute()).toEqual([]);
  expect([...(await (await rowReader(world))())].join().match(/zebra-\w+/g)).toBeNull();
});
