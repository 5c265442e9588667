import { expect, test } from 'vitest';
import { DAY } from '../../src-shared/time/clock.ts';
import { refusedWith } from '../support/server.ts';
import { handle, REASON, request } from '../support/takedowns.ts';
import { addSubgroup, outcomeOf, startProvider } from '../support/tenancy.ts';

async function withCredits(quota) {
  const workspace = await startProvider({ jobs: false });
  const parent = await workspace.customer('Bank');
  const sell = (end_date) =>
    workspace.provider.call('createContract', {
      params: { org_id: parent.orgId },
      body: {
        product: 'takedowns',
        tier: '',
        start_date: '2026-01-01',
        end_date,
        quota,
        billed: false,
        renewal_recipients: [],
      },
    });
  const branch = async (name) =>
    workspace.hire(await addSubgroup(parent, name), 'org-user', `${name} analyst`);
  const credits = async () => (await parent.call('getTakedownStanding', {})).credits;
  return { parent, sell, branch, credits, clock: workspace.clock };
}

test('takedowns are listed by the range in which they were requested or completed', async () => {
  const { parent, sell, clock } = await withCredits(5);
  await sell('2026-12-31');
  const [old] = [await request(parent, 'a.example'), await request(parent, 'b.example')];
  clock.sleep(10 * DAY);
  await request(parent, 'c.example');
  await old.move('completed');
  const total = async (body) => (await parent.call('listTakedowns', { body })).total;
  const filters = [
    { requested: '7d' },
    { requested: '30d' },
    { completed: '7d' },
    { completed: '2026-06-01..2026-06-05' },
  ];
  expect(await Promise.all(filters.map(total))).toEqual([1, 3, 1, 0]);
});

test('a credit is spent once for an address, refunded on giving up, and needs a contract', async () => {
  const { parent, sell, credits } = await withCredits(2);
  await expect(request(parent, 'a.example')).rejects.toThrow('not purchased');
  await sell('2026-02-01');
  await expect(request(parent, 'a.example')).rejects.toThrow('subscription expired');
  await sell('2026-12-31');
  const first = await request(parent, 'https://a.example/x');
  expect([(await request(parent, 'http://WWW.a.example/x/#top')).id, await credits()]).toEqual([
    first.id,
    1,
  ]);
  await first.move('unsuccessful');
  expect(await credits()).toBe(2);
  await first.move('reopened');
  await first.move('completed');
  await first.move('reopened');
  expect(await credits()).toBe(1);
  await first.move('invalid');
  await expect(first.move('reopened')).rejects.toMatchObject(refusedWith('wrong_state'));
  expect(await credits()).toBe(2);
});

test("a subgroup's request waits for its parent, unless it has standing authority", async () => {
  const { parent, sell, branch, credits } = await withCredits(5);
  await sell('2026-12-31');
  const teller = await branch('North');
  const [one, two] = [await request(teller, 'a.example'), await request(teller, 'b.example')];
  expect(await parent.call('getTakedownStanding', {})).toMatchObject({
    credits: 5,
    waiting: [{ name: 'North', total: 2 }],
  });
  expect((await parent.call('listNotifications', {})).items[0].kind).toBe('takedown-approval');
  await expect(one.move('initiated')).rejects.toMatchObject(refusedWith('forbidden'));
  await one.move('initiated', '', parent);
  await two.move('rejected', REASON, parent);
  await parent.call('setTakedownSettings', { body: { authorised_ids: [teller.orgId] } });
  expect((await (await request(teller, 'b.example')).get()).status).toBe('initiated');
  expect(await credits()).toBe(3);
});

test('the quota holds when subgroups request at once', async () => {
  const { parent, sell, branch, credits } = await withCredits(3);
  await sell('2026-12-31');
  const tellers = [await branch('North'), await branch('South'), await branch('East')];
  await parent.call('setTakedownSettings', {
    body: { authorised_ids: tellers.map((it) => it.orgId) },
  });
  const attempts = [...tellers, parent].flatMap((who) =>
    ['a', 'b'].map((it) => outcomeOf(request(who, `${it}.example`))),
  );
  expect((await Promise.all(attempts)).sort()).toEqual([
    ...Array(3).fill('ok'),
    ...Array(5).fill('quota_exceeded'),
  ]);
  expect(await credits()).toBe(0);
  await expect(request(parent, 'c.example')).rejects.toThrow(
    'Quota exceeded: takedown limit reached',
  );
});

test('a bulk upload gives each row its result, and a bulk action leaves the ended alone', async () => {
  const { parent, sell } = await withCredits(2);
  await sell('2026-12-31');
  const rows = [
    'Fakes of May',
    'Priority;Suspect URL',
    'P0;hxxps://a[.]example',
    ';a.example',
    ';no address',
    'P9;c.example',
    ';b.example',
    ';d.example',
  ];
  const body = Buffer.from(`\uFEFF${rows.join('\r\n')}\r\n`, 'utf16le');
  const { results } = await parent.call('uploadTakedowns', { query: { name: 'may.csv' }, body });
  expect(results.map(({ line, outcome }) => `${line} ${outcome}`)).toEqual([
    '3 requested',
    '4 joined',
    '5 invalid',
    '6 invalid',
    '7 requested',
    '8 failed',
  ]);
  expect((await parent.call('listTakedownUploads', { query: {} })).items).toMatchObject([
    { name: 'may.csv', results },
  ]);

  const ids = [results[0], results[4]].map((it) => it.takedown_id);
  await handle(parent, ids[0]).move('completed');
  expect(
    await parent.call('moveTakedowns', { body: { ids, status: 'invalid', reason: REASON } }),
  ).toEqual({
    changed: 1,
    refused: [{ id: ids[0], message: expect.stringContaining('not allowed on completed') }],
  });
  const { items } = await parent.call('getTakedownsByIds', { body: { ids } });
  expect(items).toMatchObject([{ priority: 0, status: 'completed' }, { status: 'invalid' }]);
});
