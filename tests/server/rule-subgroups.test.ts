import { expect, test } from 'vitest';
import { alertsIn } from '../../src-server/rules/alerting.ts';
import { loadRules } from '../../src-server/rules/rulebook.ts';
import { addRule, alerting, changeRule } from '../support/rules.ts';
import { csv, refusedWith } from '../support/server.ts';
import { addSubgroup, startProvider } from '../support/tenancy.ts';

async function start() {
  const server = await startProvider();
  const primary = await server.customer('Bank');
  const member = async (name) => server.hire(await addSubgroup(primary, name), 'admin', name);
  async function alertsOf({ orgId }, { id }) {
    const now = server.clock.now();
    const { byId, standing } = await loadRules({ sql: server.world.db.read, orgId, now });
    return alertsIn(byId.get(id), standing, now);
  }
  return {
    ...server,
    primary,
    alertsOf,
    north: await member('North'),
    south: await member('South'),
  };
}

/** The rules under test set P0, and the built-in one gives these findings P1. */
async function prioritiesIn(client) {
  await client.import(csv({ host: 'a.example' }, { host: 'test.example' }));
  const incidents = await client.incidents();
  return incidents.toSorted((a, b) => a.host.localeCompare(b.host)).map((it) => it.priority);
}

test('a rule runs in the chosen subgroups, with their exceptions and recipients', async () => {
  const { primary, north, south, alertsOf } = await start();
  const recipients = { emails: ['north@bank.example'] };
  const rule = await addRule(primary, {
    priority: 0,
    alerts: alerting('soc@bank.example'),
    applies_to: 'chosen',
    subgroups: [{ org_id: north.orgId, exception: 'host:test.example', recipients }],
  });
  expect(await prioritiesIn(north)).toEqual([0, 1]);
  expect(await prioritiesIn(south)).toEqual([1, 1]);
  expect(await prioritiesIn(primary)).toEqual([1, 1]);
  expect((await alertsOf(north, rule)).recipients.emails).toEqual([
    'soc@bank.example',
    'north@bank.example',
  ]);
  const body = { rule: { menu_key: 'web-apps', query: 'host:*', applies_to: 'all' } };
  expect(await primary.call('backTestRule', { body })).toMatchObject({
    organisations: 3,
    draft: { matched: 6, incidents: 5, taken_earlier: 1 },
  });
});

test('a subgroup reads a rule from above without its recipients, and changes none', async () => {
  const { primary, north, south } = await start();
  const rule = await addRule(primary, {
    alerts: alerting('soc@bank.example'),
    applies_to: 'all',
    subgroups: [{ org_id: south.orgId, applies: false }],
  });
  const params = { id: rule.id };
  const seen = await north.call('getRule', { params });
  expect(seen.inherited_from).toBe('Bank');
  expect(JSON.stringify(seen)).not.toMatch(new RegExp(`soc@|${south.orgId}`));
  await expect(south.call('getRule', { params })).rejects.toMatchObject(refusedWith('not_found'));
  await expect(changeRule(north, rule, { enabled: false })).rejects.toThrow('Change it there');
  await expect(addRule(north)).rejects.toThrow('allowed only on the Primary Org tab');
  const places = async (client) =>
    (await client.call('listRuleOrganisations', {})).items.map((it) => it.name);
  expect(await places(primary)).toEqual(['Bank', 'North', 'South']);
  expect(await places(north)).toEqual(['North']);
});

test("only an admin reaches below, and only to the organisation's own subgroups", async () => {
  const { primary, provider, hire } = await start();
  const analyst = await hire(primary.orgId, 'org-user', 'Analyst');
  await expect(addRule(analyst, { applies_to: 'all' })).rejects.toThrow('Only an admin');
  const chosen = (subgroups) => addRule(primary, { applies_to: 'chosen', subgroups });
  await expect(chosen([])).rejects.toThrow('Choose at least one');
  await expect(chosen([{ org_id: provider.orgId }])).rejects.toThrow('or one below it');
});

test("an MSSP's rule runs in its customers and their subgroups, in separate incidents", async () => {
  const { customer, hire } = await startProvider();
  const mssp = await customer('Watch', { status: 'mssp' });
  const client = await hire(await addSubgroup(mssp, 'Shop'), 'owner', 'Shop');
  const branch = await hire(await addSubgroup(client, 'Branch'), 'admin', 'Branch');
  const { id } = await addRule(mssp, {
    priority: 0,
    applies_to: 'chosen',
    subgroups: [{ org_id: client.orgId }],
  });
  expect(await prioritiesIn(client)).toEqual([0, 0]);
  expect(await prioritiesIn(branch)).toEqual([0, 0]);
  const counted = async (by) => (await by.call('getRule', { params: { id } })).total_incidents;
  expect([await counted(mssp), await counted(branch)]).toEqual([4, 2]);
});

test('alerts pause when the licence ends, and resume when it is renewed', async () => {
  const { primary, provider, setTerms, alertsOf } = await start();
  const rule = await addRule(primary, { alerts: alerting('soc@bank.example') });
  async function endOn(expiry_date) {
    const params = { org_id: primary.orgId };
    const { revision } = await provider.call('getCustomer', { params });
    await setTerms(primary.orgId, { revision, expiry_date });
    const { alerts_paused } = await primary.call('getRule', { params: { id: rule.id } });
    return [alerts_paused, (await alertsOf(primary, rule)) === null];
  }
  expect(await endOn('2026-05-01')).toEqual([true, true]);
  expect(await endOn('2027-05-01')).toEqual([false, false]);
});
