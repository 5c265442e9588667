import { expect, test } from 'vitest';
import { DAY, SECOND } from '../../src-shared/time/clock.ts';
import { csv, eventually, refusedWith } from '../support/server.ts';
import { accessOf, addSubgroup, listen, outcomeOf, startProvider } from '../support/tenancy.ts';

const addAsset = (client, value, orgId) =>
  outcomeOf(client.call('addAsset', { body: { value } }, { orgId }));

test('each way into an organisation gives its role, and the switcher lists just those', async () => {
  const { provider, customer, hire } = await startProvider({ jobs: false });
  const mssp = await customer('Watch', { status: 'mssp' });
  const bank = await customer('Bank', { mssp_org_id: mssp.orgId });
  const insurer = await customer('Insurer');
  const retail = await addSubgroup(bank, 'Retail');
  await provider.call('setPartner', {
    params: { org_id: bank.orgId, partner_id: insurer.orgId },
    body: { modules: ['ssl'] },
  });
  const places = {
    Bank: bank.orgId,
    Retail: retail,
    Insurer: insurer.orgId,
    Watch: mssp.orgId,
    Acme: provider.orgId,
  };
  const staff = 'provider org-user';
  const expected = [
    [bank, { Bank: 'member owner', Retail: 'parent admin' }],
    [await hire(bank.orgId, 'org-user', 'Analyst'), { Bank: 'member org-user' }],
    [await hire(retail, 'admin', 'Branch'), { Retail: 'member admin' }],
    [mssp, { Bank: 'mssp admin', Retail: 'mssp admin', Watch: 'member owner' }],
    [
      await hire(mssp.orgId, 'audit', 'Check'),
      { Bank: 'mssp audit', Retail: 'mssp audit', Watch: 'member audit' },
    ],
    [insurer, { Bank: 'partner audit', Insurer: 'member owner' }],
    [
      await hire(provider.orgId, 'org-user', 'Staff', 'analyst'),
      { Acme: 'member org-user', Bank: staff, Retail: staff, Insurer: staff, Watch: staff },
    ],
  ];
  for (const [client, ways] of expected) {
    const found = {};
    for (const [name, id] of Object.entries(places)) {
      const access = await accessOf(client, id).catch(() => null);
      if (access) found[name] = `${access.via} ${access.role.name}`;
    }
    expect(found).toEqual(ways);
    const { items } = await client.call('listReachableOrganisations', { query: {} });
    expect(items.map(({ name }) => name)).toEqual(Object.keys(ways));
  }
});

test('an MSSP acts for its customers, on its own terms, and mssp_org_id must be theirs', async () => {
  const { customer, url, setTerms } = await startProvider({ jobs: false });
  const mssp = await customer('Watch', {
    status: 'mssp',
    modules: ['ssl'],
    expiry_date: '2030-01-01',
  });
  const rival = await customer('Rival', { status: 'mssp' });
  const org_id = await addSubgroup(mssp, 'Bank');
  expect(await mssp.call('getOrganisation', { params: { org_id } })).toMatchObject({
    status: 'other',
    mssp_name: 'Watch',
    modules: ['ssl'],
    expiry_date: '2030-01-01',
  });
  const statusWith = async (id) =>
    (
      await fetch(`${url}/api/v1/user/organizations/${org_id}?mssp_org_id=${id}`, {
        headers: { authorization: `Bearer ${mssp.token}` },
      })
    ).status;
  expect([await statusWith(mssp.orgId), await statusWith(rival.orgId)]).toEqual([200, 403]);
  await expect(addSubgroup(mssp, 'BANK')).rejects.toMatchObject(refusedWith('duplicate'));
  await expect(setTerms(mssp.orgId, { status: 'other' })).rejects.toThrow('while it has customers');

  await setTerms(mssp.orgId, { expiry_date: '2020-01-01' });
  expect(await addAsset(mssp, 'a.example', org_id)).toBe('read_only');
  await setTerms(org_id, { mssp_org_id: rival.orgId });
  expect(await outcomeOf(accessOf(mssp, org_id))).toBe('no_org_access');
  expect(await addAsset(rival, 'a.example', org_id)).toBe('ok');
});

test('each of the four causes makes an organisation read-only, and says so', async () => {
  const { provider, customer, hire, setTerms, clock } = await startProvider({ jobs: false });
  const bank = await customer('Bank', { time_zone: 'Asia/Tokyo', expiry_date: '2026-06-01' });
  const retail = await addSubgroup(bank, 'Retail');
  const causeFor = async (client, orgId = bank.orgId) => {
    const { read_only } = await accessOf(client, orgId);
    const outcome = await addAsset(client, `${crypto.randomUUID()}.example`, orgId);
    expect(outcome).toBe(read_only ? 'read_only' : 'ok');
    return read_only;
  };
  expect(await causeFor(await hire(bank.orgId, 'audit', 'Auditor'))).toBe('auditor');
  const held = await hire(bank.orgId, 'org-user', 'Held');
  await bank.call('editMember', {
    params: { org_id: bank.orgId, uid: held.userId },
    body: { allow_writes: false },
  });
  expect(await causeFor(held)).toBe('no_writes');

  clock.sleep(Date.parse('2026-06-01T23:59:59+09:00') - clock.now());
  expect(await causeFor(bank)).toBe(null);
  clock.sleep(SECOND);
  expect([await causeFor(bank), await causeFor(bank, retail)]).toEqual(['expired', 'expired']);
  expect(await causeFor(provider)).toBe(null);

  await setTerms(bank.orgId, { expiry_date: null, read_mode: true });
  expect([await causeFor(bank), await causeFor(provider)]).toEqual(['enforced', 'enforced']);
});

test('an archived organisation is closed to its members, who hear of it at once', async () => {
  const { provider, customer, hire, setTerms } = await startProvider({ jobs: false });
  const bank = await customer('Bank');
  const branch = await hire(await addSubgroup(bank, 'Retail'), 'org-user', 'Branch');
  const heard = await listen(branch);
  await setTerms(bank.orgId, { archived: true });
  await eventually(() =>
    expect(heard.changes).toEqual([{ org_id: branch.orgId, kind: 'access', id: null }]),
  );
  expect(await outcomeOf(branch.incidents())).toBe('org_archived');
  expect(await accessOf(provider, bank.orgId)).toMatchObject({ read_only: 'archived' });
  await expect(setTerms(provider.orgId, { archived: true })).rejects.toThrow('cannot be archived');
  await setTerms(bank.orgId, { archived: false });
  expect(await branch.incidents()).toEqual([]);
});

test("a server gives out nothing of another region's organisation, and says where to go", async () => {
  const { provider, customer, setTerms } = await startProvider();
  const [bank, stranger] = [await customer('Bank'), await customer('Other')];
  await bank.import(csv({}));
  const europe = { name: 'Europe', url: 'https://eu.picket.example', countries: 'de, fr' };
  const { id } = await provider.call('createRegion', { body: europe });
  await setTerms(bank.orgId, { region_id: id });

  const elsewhere = refusedWith('region_restricted', {
    fields: { region: 'Europe', url: europe.url },
  });
  await expect(bank.incidents()).rejects.toMatchObject(elsewhere);
  await expect(accessOf(provider, bank.orgId)).rejects.toMatchObject(elsewhere);
  expect(await outcomeOf(accessOf(stranger, bank.orgId))).toBe('no_org_access');
  await expect(provider.call('removeRegion', { params: { id } })).rejects.toThrow(
    'Move the 1 organisation',
  );

  await provider.call('editRegion', { params: { id }, body: { ...europe, is_current: true } });
  expect(await bank.incidents()).toHaveLength(1);
  expect((await bank.call('listCountries', { query: { region_id: id } })).items).toEqual([
    { code: 'FR', name: 'France' },
    { code: 'DE', name: 'Germany' },
  ]);
  // ISO 3166 has 249 codes, and Kosovo uses one more.
  expect((await bank.call('listCountries', { query: {} })).total).toBe(250);
});

test('quotas count a primary organisation together with its subgroups', async () => {
  const { customer, hire } = await startProvider({ jobs: false });
  const bank = await customer('Bank', { asset_quota: 2, user_quota: 2 });
  const { orgId: org_id } = bank;
  const retail = await addSubgroup(bank, 'Retail');
  expect([
    await addAsset(bank, 'a.example'),
    await addAsset(bank, 'b.example', retail),
    await addAsset(bank, 'c.example'),
  ]).toEqual(['ok', 'ok', 'quota_exceeded']);

  const analyst = await hire(org_id, 'org-user', 'Analyst');
  const invite = (email, to) =>
    outcomeOf(
      bank.call('inviteMember', { params: { org_id: to }, body: { email, role_id: 'audit' } }),
    );
  expect(await invite('third@users.example', retail)).toBe('quota_exceeded');
  expect(await invite(analyst.email, retail)).toBe('ok');
  expect(await bank.call('getOrganisation', { params: { org_id } })).toMatchObject({
    assets: 2,
    users: 2,
  });
});

test('two people can change different terms at once, and a stale change shows both values', async () => {
  const { customer, setTerms, clock } = await startProvider({ jobs: false });
  const bank = await customer('Bank');
  const params = { org_id: bank.orgId };
  await bank.call('editOrganisationProfile', { params, body: { revision: 1, name: 'First Bank' } });
  clock.sleep(DAY);
  expect(await setTerms(bank.orgId, { revision: 1, user_quota: 5 })).toMatchObject({
    name: 'First Bank',
    user_quota: 5,
    updated_by_name: 'Day Shift',
  });
  await expect(setTerms(bank.orgId, { revision: 1, name: 'Second Bank' })).rejects.toMatchObject(
    refusedWith('conflict', {
      conflicts: [{ field: 'name', yours: 'Second Bank', theirs: 'First Bank' }],
    }),
  );
  // An organisation's own admin cannot slip terms in with its profile.
  const edited = await bank.call('editOrganisationProfile', { params, body: { user_quota: 900 } });
  expect(edited.user_quota).toBe(5);
});

test('a primary organisation lists, renames and archives its subgroups', async () => {
  const { customer, setTerms } = await startProvider({ jobs: false });
  const bank = await customer('Bank');
  const { orgId: org_id } = bank;
  const [retail, cards] = [await addSubgroup(bank, 'Retail'), await addSubgroup(bank, 'Cards')];
  await expect(addSubgroup(bank, 'Deeper', retail)).rejects.toThrow('cannot have subgroups');
  await expect(setTerms(retail, { modules: [] })).rejects.toThrow("primary organisation's modules");
  await bank.call('editSubgroup', {
    params: { org_id, suborg_id: cards },
    body: { name: 'Old cards', archived: true },
  });

  const names = async (call, params, query = {}) =>
    (await bank.call(call, { params, query })).items.map(({ name }) => name);
  expect(await names('listSubgroups', { org_id })).toEqual(['Old cards', 'Retail']);
  expect(await names('listSubgroups', { org_id }, { search: 'RET' })).toEqual(['Retail']);
  expect(await names('listSubOrganisations', { id: org_id })).toEqual(['Retail']);
  expect(await outcomeOf(accessOf(bank, cards))).toBe('org_archived');
});
