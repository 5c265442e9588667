import { expect, test } from 'vitest';
import { sweep } from '../../src-server/jobs/sweep.ts';
import { DAY } from '../../src-shared/time/clock.ts';
import { unzipped } from '../support/documents.ts';
import { csv, eventually } from '../support/server.ts';
import { startProvider } from '../support/tenancy.ts';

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
