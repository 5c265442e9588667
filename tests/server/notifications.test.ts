import { expect, test } from 'vitest';
import { MINUTE } from '../../src-shared/time/clock.ts';
import { csv, eventually } from '../support/server.ts';
import { grants, listen, startProvider } from '../support/tenancy.ts';

const inboxOf = async (who) => (await who.call('listNotifications', {})).items;
const findings = (total, more) =>
  Array.from({ length: total }, (_, at) => ({
    host: `h${at}.example`,
    magnitude: 'high',
    ...more,
  }));

test("P0s and assignments reach those who work for the customer, a flood as one, by today's rights", async () => {
  const { customer, hire, setTerms, clock } = await startProvider();
  const mssp = await customer('Guard', { status: 'mssp' });
  const [bank, stranger] = [await customer('Bank'), await customer('Shop')];
  await setTerms(bank.orgId, { mssp_org_id: mssp.orgId });
  const analyst = await hire(bank.orgId, 'org-user', 'Ann');
  const heard = await listen(mssp);

  await bank.import(
    csv({ magnitude: 'high', title: 'Kit at https://bad.example/a' }, { title: 'Minor' }),
  );
  const [incident] = await bank.incidents({ priority: 0 });
  const route = `/incidents/${incident.incident_id}?org=${bank.orgId}`;
  expect(await inboxOf(mssp)).toMatchObject([
    {
      org_name: 'Bank',
      headline: 'New P0: INC-1',
      detail: 'Kit at hxxps://bad[.]example/a',
      route,
      is_read: false,
    },
  ]);
  await eventually(() =>
    expect(heard.changes).toContainEqual({ org_id: bank.orgId, kind: 'notifications', id: null }),
  );
  expect(await inboxOf(stranger)).toEqual([]);

  clock.sleep(MINUTE);
  await bank.edit(incident, { assignee: analyst.userId });
  expect((await inboxOf(analyst))[0]).toMatchObject({
    headline: 'Bank Owner assigned INC-1 to you',
    route,
  });
  expect([await inboxOf(bank), await inboxOf(mssp)].map(({ length }) => length)).toEqual([1, 1]);

  clock.sleep(MINUTE);
  await bank.import(csv(...findings(1200, { title: 'Flood' }), ...findings(2, { module: 'dns' })));
  const [flood, ...earlier] = await inboxOf(analyst);
  expect([flood.headline, earlier.length]).toEqual(['New P0: 1,202 incidents', 2]);
  await analyst.call('markNotificationsRead', { body: { ids: [flood.id] } });
  expect((await inboxOf(analyst)).map((it) => it.is_read)).toEqual([true, false, false]);
  expect((await inboxOf(mssp))[0].is_read).toBe(false);
  await bank.import(csv(...findings(10, { title: 'More' })));
  expect((await inboxOf(analyst))[0]).toMatchObject({ id: flood.id, total: 1212, is_read: false });

  const params = { org_id: bank.orgId, uid: analyst.userId };
  await bank.call('setUserPermissions', { params, body: grants({ 'web-apps': 'restricted' }) });
  expect((await inboxOf(analyst)).map((it) => it.total)).toEqual([1, 1]);
  await setTerms(bank.orgId, { mssp_org_id: null });
  expect(await inboxOf(mssp)).toEqual([]);
});
