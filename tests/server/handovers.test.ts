import { expect, test } from 'vitest';
import { csv } from '../support/server.ts';
import { grants, outcomeOf, startProvider } from '../support/tenancy.ts';

test("an MSSP's hand-over spans its customers, reports what stays, and is accepted by the next analyst", async () => {
  const { customer, hire, clock } = await startProvider();
  const mssp = await customer('Watchers', { status: 'mssp' });
  const [bank, shop] = [
    await customer('Bank', { mssp_org_id: mssp.orgId }),
    await customer('Shop', { mssp_org_id: mssp.orgId }),
  ];
  const [day, night] = [
    await hire(mssp.orgId, 'org-user', 'Day'),
    await hire(mssp.orgId, 'org-user', 'Night'),
  ];
  const auditor = await hire(mssp.orgId, 'audit', 'Auditor');
  for (const owner of [mssp, bank, shop]) {
    await owner.import(
      csv({ title: 'Open' }, { title: 'Done' }, { title: 'In DNS', module: 'dns' }),
    );
    for (const it of await owner.incidents()) {
      await owner.edit(it, {
        assignee: day.userId,
        ...(it.title === 'Done' && { status: 'resolved' }),
      });
    }
  }
  const [event] = await bank.events();
  await bank.call('editEvent', {
    params: { id: event.id },
    body: { revision: 1, assignee: day.userId },
  });
  const params = { org_id: mssp.orgId, uid: night.userId };
  await mssp.call('setUserPermissions', { params, body: grants({ dns: 'restricted' }) });

  for (const { userId: to } of [day, auditor, bank]) {
    expect(await outcomeOf(day.call('handOver', { body: { to } }))).toBe('invalid');
  }
  const send = () =>
    day.call(
      'handOver',
      { body: { to: night.userId, note: 'Quiet.' } },
      { idempotencyKey: 'once' },
    );
  const made = await send();
  expect(await send()).toEqual(made);
  const detail = await day.call('getHandover', { params: made });
  expect(detail).toMatchObject({
    from_name: 'Day',
    to_name: 'Night',
    note: 'Quiet.',
    accepted_at: null,
    reassigned: 3,
    kept: 3,
    events_reassigned: 1,
  });
  expect(detail.incidents.slice(0, 3)).toMatchObject(
    ['Watchers', 'Bank', 'Shop'].map((name) => ({
      customer: name,
      title: 'In DNS',
      kept_because: expect.stringContaining('may not'),
    })),
  );
  expect((await shop.incidents()).map((it) => it.assignee_name)).toEqual(['Night', 'Day', 'Day']);
  expect(await night.call('getHandover', { params: made })).toMatchObject({
    reassigned: 3,
    kept: 0,
  });
  expect(
    (await night.call('listNotifications', { query: {} })).items.map((it) => it.kind),
  ).toContain('hand-over');

  expect(await outcomeOf(day.call('acceptHandover', { params: made }))).toBe('forbidden');
  await clock.advance(1000);
  await night.call('acceptHandover', { params: made });
  await night.call('handOver', { body: { to: day.userId, reassign: false } });
  expect((await day.call('listHandovers', { query: {} })).items).toMatchObject([
    { from_name: 'Night', accepted_at: null },
    { from_name: 'Day', accepted_at: new Date(clock.now()).toISOString() },
  ]);
  expect((await shop.incidents())[0].assignee_name).toBe('Night');
  expect((await bank.call('listHandovers', { query: {} })).total).toBe(0);
});
