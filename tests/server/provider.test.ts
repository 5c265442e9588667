import { expect, test } from 'vitest';
import { remindOfRenewals } from '../../src-server/provider/renewals.ts';
import { DAY } from '../../src-shared/time/clock.ts';
import { startMailServer } from '../support/mail.ts';
import { accessOf, addSubgroup, outcomeOf, startProvider } from '../support/tenancy.ts';

const CONTRACT = {
  product: 'takedowns',
  tier: 'Gold',
  start_date: '2026-01-01',
  end_date: '2026-07-15',
  quota: 50,
  billed: true,
  renewal_recipients: 'buyer@bank.example',
};

test('the organisation list takes each of its filters, with the values that it offers', async () => {
  const { provider, customer, setTerms } = await startProvider({ jobs: false });
  const region = await provider.call('createRegion', {
    body: { name: 'Asia', url: 'https://asia.picket.example', is_current: true },
  });
  // It is 09:00 UTC on 1 June, and still 31 May in Pago Pago.
  const lastDay = { expiry_date: '2026-05-31' };
  const bank = await customer('Bank', {
    ...lastDay,
    time_zone: 'Pacific/Pago_Pago',
    region_id: region.id,
  });
  await customer('Lapsed', { ...lastDay, account_type: 'trial', passive_scans: true });
  await setTerms((await customer('Gone', { status: 'mssp' })).orgId, { archived: true });
  await addSubgroup(bank, 'Retail');
  const names = async (query) =>
    (await provider.call('listCustomers', { query })).items.map(({ name }) => name).join();

  const found = {};
  for (const { id } of (await provider.call('listCustomerFilters', { query: {} })).items) {
    for (const { value, label } of (await provider.call('listFilterValues', { query: { id } }))
      .items) {
      found[`${id} ${label}`] = await names({ [id]: value });
    }
  }
  expect(found).toMatchObject({
    'active Active': 'Acme,Bank,Retail',
    'active Expired or archived': 'Gone,Lapsed',
    'status MSSP': 'Gone',
    'account_type Trial': 'Lapsed',
    'region Asia': 'Bank,Retail',
    'passive_scans Yes': 'Lapsed',
    'created_by Bank Owner': 'Retail',
    'updated_by Day Shift': 'Acme,Bank,Gone,Lapsed',
  });
  expect(await names({ search: 'a', sort_by: 'expiry_date', limit: 3 })).toBe('Bank,Lapsed,Retail');
});

test('contracts give points, take no personal address, and remind their recipients once', async () => {
  const server = await startProvider();
  const { provider, customer, world, clock } = server;
  const mail = await startMailServer(server);
  const bank = await customer('Bank');
  const retail = await addSubgroup(bank, 'Retail');
  const params = { org_id: bank.orgId };
  const create = (terms) =>
    provider.call('createContract', { params, body: { ...CONTRACT, ...terms } });
  for (const [renewal_recipients, message] of [
    ['a@bank.example, nonsense', 'nonsense is not a valid e-mail address'],
    ['x, y@', 'x, y@ are not valid e-mail addresses'],
    ['Buyer@Gmail.com', 'buyer@gmail.com is a personal address'],
    [
      'a@yahoo.co.uk; b@proton.me c@mail.bank.example',
      'a@yahoo.co.uk, b@proton.me are personal addresses',
    ],
  ]) {
    await expect(create({ renewal_recipients })).rejects.toThrow(message);
  }
  await expect(create({ end_date: '2025-01-01' })).rejects.toThrow('cannot end before it starts');
  const { id, state } = await create({});
  await create({ quota: 5, end_date: '2027-01-01' });
  await create({ quota: 900, start_date: '2027-01-01', end_date: '2028-01-01' });
  const points = (client, org_id) =>
    client.call('getPoints', { params: { org_id, uid: client.userId } });
  expect(state).toBe('active');
  expect(await points(bank, retail)).toEqual({ takedowns: 55, purchases: 0 });
  expect(await points(provider, provider.orgId)).toEqual({ takedowns: null, purchases: null });

  await remindOfRenewals(world);
  clock.sleep(14 * DAY);
  await remindOfRenewals(world);
  await remindOfRenewals(world);
  expect((await mail.next('buyer@bank.example')).subject).toBe(
    'The Takedowns contract of Bank ends on 2026-07-15',
  );
  await provider.call('editContract', {
    params: { ...params, id },
    body: { end_date: '2026-06-30' },
  });
  await remindOfRenewals(world);
  expect((await mail.next('buyer@bank.example')).subject).toContain('ends on 2026-06-30');
  expect(mail.messages).toHaveLength(2);
});

test("an expired customer's demo request reaches the provider's list and mailbox", async () => {
  const server = await startProvider();
  const { provider, customer, hire } = server;
  const mail = await startMailServer(server);
  await provider.call('editOrganisationProfile', {
    params: { org_id: provider.orgId },
    body: { contact_email: 'desk@acme.example' },
  });
  const bank = await customer('Bank', { expiry_date: '2020-01-01' });
  const auditor = await hire(bank.orgId, 'audit', 'Auditor');
  const body = {
    menu_key: 'dark-web',
    uuids: [auditor.userId],
    other_emails: 'ciso@bank.example',
    comment: 'Soon',
  };
  const request = (client, more) =>
    client.call('requestDemo', { params: { org_id: bank.orgId }, body: { ...body, ...more } });
  expect(await outcomeOf(request(auditor))).toBe('read_only');
  expect(await outcomeOf(request(bank, { uuids: [provider.userId] }))).toBe('not_found');

  const params = await request(bank);
  expect((await mail.next('desk@acme.example')).subject).toBe('Bank asks for a demo of Dark web');
  await provider.call('setDemoStatus', { params, body: { status: 'scheduled' } });
  expect(
    (await provider.call('listDemoRequests', { query: { status: 'scheduled' } })).items,
  ).toMatchObject([
    { org_name: 'Bank', requested_by: bank.email, attendees: [auditor.email, 'ciso@bank.example'] },
  ]);
  expect(await bank.call('getSupport', { params: { uid: bank.userId } })).toMatchObject({
    url: 'mailto:desk@acme.example',
  });
});

test("provider roles go to the provider's own people, and one admin always stays", async () => {
  const { provider, customer, hire } = await startProvider({ jobs: false });
  const bank = await customer('Bank');
  const colleague = await hire(provider.orgId, 'org-user', 'Colleague');
  const give = ({ userId: uid }, provider_role) =>
    provider.call('setProviderRole', { params: { uid }, body: { provider_role } });
  await expect(give(bank, 'analyst')).rejects.toThrow("provider's own organisation first");
  await expect(give(provider, 'auditor')).rejects.toThrow('last provider admin');
  await give(colleague, 'auditor');
  expect(await accessOf(colleague, bank.orgId)).toMatchObject({
    via: 'provider',
    read_only: 'auditor',
  });
  const staff = await colleague.call('listAllUsers', {
    query: { is_provider_staff: true, active: true },
  });
  expect(staff.items.map((it) => it.provider_roles)).toEqual([['auditor'], ['admin']]);
  await give(colleague, null);
  expect(await outcomeOf(accessOf(colleague, bank.orgId))).toBe('no_org_access');
});
