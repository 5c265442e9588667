import { expect, test } from 'vitest';
import { RESTRICTED, UNLICENSED } from '../../src-shared/access/rights.ts';
import { workbookSheets } from '../support/documents.ts';
import { csv, eventually } from '../support/server.ts';
import {
  accessOf,
  addSubgroup,
  grants,
  listen,
  outcomeOf,
  startProvider,
} from '../support/tenancy.ts';

const FINDINGS = csv(
  { module: 'ssl', title: 'Open finding', host: 'open.bank.example' },
  { module: 'dns', title: 'Hidden finding', host: 'hidden.bank.example' },
);

async function bankWithFindings() {
  const server = await startProvider();
  const bank = await server.customer('Bank');
  await bank.call('addAsset', { body: { value: 'bank.example' } });
  await bank.import(FINDINGS);
  const [open, hidden] = await bank.incidents();
  const analyst = await server.hire(bank.orgId, 'org-user', 'Analyst');
  return { ...server, bank, analyst, open, hidden, params: { org_id: bank.orgId } };
}

async function excelOf(client, orgId) {
  const body = { name: 'All', type: 'incidents', format: 'xlsx' };
  const params = await client.call('requestReport', { body }, { orgId });
  return eventually(async () => {
    const response = await client.send('downloadReport', { params }, { orgId });
    expect(response.status).toBe(200);
    return JSON.stringify(await workbookSheets(await response.arrayBuffer()));
  });
}

test('a restricted module is in no list, search, count, report, rule or change', async () => {
  const { bank, analyst, open, hidden, params } = await bankWithFindings();
  const [, hiddenEvent] = await bank.events({ sort_by: 'title', order_by: 'desc' });
  await bank.call('setPermissions', { params, body: grants({ dns: 'restricted' }) });

  expect(await analyst.incidents()).toEqual([open]);
  expect(await analyst.incidents({ search_string: 'hidden' })).toEqual([]);
  expect((await analyst.events()).map(({ title }) => title)).toEqual(['Open finding']);
  expect(await analyst.call('countIncidentsByPriority', { body: {} })).toMatchObject({ total: 1 });
  expect((await analyst.call('listAssets', { query: {} })).items).toMatchObject([{ events: 1 }]);
  expect((await analyst.call('listRules', { query: { menu_key: 'dns' } })).total).toBe(0);
  expect(await outcomeOf(analyst.call('getEvent', { params: hiddenEvent }))).toBe('not_found');
  expect(await outcomeOf(analyst.edit(hidden, { priority: 0 }))).toBe('not_found');
  await expect(bank.edit(hidden, { assignee: analyst.userId })).rejects.toThrow(
    'must be a member who can',
  );
  const assignees = await bank.call('listAssignees', { query: { menu_key: 'dns' } });
  expect(assignees.items.map(({ id }) => id)).toEqual([bank.userId]);

  const report = await excelOf(analyst);
  expect([report.includes('Open finding'), report.includes('Hidden')]).toEqual([true, false]);
  const imported = await analyst.import(FINDINGS);
  expect(imported).toMatchObject({ duplicate: 1, invalid: 1 });
  expect((await analyst.call('listRefusedRecords', { params: imported, query: {} })).items).toEqual(
    [{ line: 3, reason: `DNS: ${RESTRICTED}` }],
  );

  const heard = await listen(analyst);
  await bank.edit(hidden, { priority: 0 });
  await eventually(() =>
    expect(heard.changes).toContainEqual({ ...params, kind: 'incidents', id: null }),
  );
  expect(JSON.stringify(heard.changes)).not.toContain(hidden.incident_id);
});

test("a user's own entry overrides the default, below the subgroup's limit and the licence", async () => {
  const { bank, analyst, params, seat, setTerms, open } = await bankWithFindings();
  const retail = await addSubgroup(bank, 'Retail');
  await seat(retail, analyst.userId, 'org-user');
  const uid = analyst.userId;
  const all = { ssl: 'write', dns: 'write', cve: 'write', assets: 'write' };
  await setTerms(bank.orgId, { modules: ['ssl', 'dns', 'ports'] });
  await bank.call('setSubgroupPermissions', {
    params: { ...params, suborg_id: retail },
    body: grants({ ssl: 'read' }),
  });
  await bank.call('setPermissions', {
    params: { org_id: retail },
    body: grants({ dns: 'restricted', ports: 'read', assets: 'restricted' }),
  });
  const own = await bank.call('setUserPermissions', {
    params: { org_id: retail, uid },
    body: grants(all),
  });

  const expected = { ssl: 'read', dns: 'write', cve: 'unlicensed', assets: 'write', ports: 'read' };
  const { rights } = await accessOf(analyst, retail);
  expect(rights).toMatchObject(expected);
  // What the admin is shown is what the server enforces.
  expect(rights).toMatchObject(
    Object.fromEntries(own.permissions.map((it) => [it.menu_item.key, it.status])),
  );
  expect((await accessOf(bank, retail)).rights).toMatchObject({
    ssl: 'read',
    dns: 'write',
    ports: 'write',
  });

  await bank.call('setUserPermissions', {
    params: { org_id: retail, uid },
    body: grants({ assets: null }),
  });
  await expect(analyst.call('listAssets', { query: {} }, { orgId: retail })).rejects.toThrow(
    RESTRICTED,
  );
  const verified = await analyst.call('verifyPermission', {
    params: { org_id: retail, uid },
    body: { uuids: ['cve', '', 'assets'] },
  });
  expect(verified.permissions.map(({ status }) => status)).toEqual(['unlicensed', 'restricted']);

  const refused = await bank.import(csv({ module: 'cve' }));
  expect(
    (await bank.call('listRefusedRecords', { params: refused, query: {} })).items[0].reason,
  ).toContain(UNLICENSED);
  await bank.call('setUserPermissions', {
    params: { ...params, uid },
    body: grants({ ssl: 'read' }),
  });
  expect(await outcomeOf(analyst.edit(open, { priority: 0 }))).toBe('read_only');
  await expect(
    bank.call('setUserPermissions', { params: { ...params, uid: bank.userId }, body: grants(all) }),
  ).rejects.toThrow('none can bind them');
});

test('a partner reads the shared modules, and nothing that people said or did', async () => {
  const { provider, bank, customer, open, params } = await bankWithFindings();
  const insurer = await customer('Insurer');
  const partner = { ...params, partner_id: insurer.orgId };
  await provider.call('setPartner', { params: partner, body: { modules: ['ssl'] } });
  const id = open.incident_id;
  await bank.call('commentOnIncident', {
    params: { id },
    body: { comment: 'Between ourselves only.' },
  });
  const asPartner = (name, input) => insurer.call(name, input, { orgId: bank.orgId });

  expect((await asPartner('listIncidents', { body: {} })).items).toMatchObject([
    { incident_id: id },
  ]);
  expect(
    (await asPartner('listIncidentActivity', { params: { id }, query: {} })).items,
  ).toMatchObject([{ action: 'created', user_id: null }]);
  expect(await outcomeOf(asPartner('listMembers', { params, query: {} }))).toBe('no_page_access');
  expect((await bank.call('listPartners', { params, query: {} })).items).toMatchObject([
    { partner_name: 'Insurer', modules: ['ssl'] },
  ]);
  await provider.call('removePartner', { params: partner });
  expect(await outcomeOf(asPartner('listIncidents', { body: {} }))).toBe('no_org_access');
});

test("an MSSP's own permissions follow its analysts into its customers", async () => {
  const { customer, hire } = await startProvider({ jobs: false });
  const mssp = await customer('Watch', { status: 'mssp' });
  const bank = await customer('Bank', { mssp_org_id: mssp.orgId });
  const analyst = await hire(mssp.orgId, 'org-user', 'Analyst');
  await mssp.call('setUserPermissions', {
    params: { org_id: mssp.orgId, uid: analyst.userId },
    body: grants({ dns: 'read' }),
  });
  await bank.call('setPermissions', {
    params: { org_id: bank.orgId },
    body: grants({ ssl: 'restricted' }),
  });
  expect((await accessOf(analyst, bank.orgId)).rights).toMatchObject({
    dns: 'read',
    ssl: 'restricted',
    cve: 'write',
  });
  const { items } = await bank.call('listAssignees', { query: {} });
  expect(items.map(({ first_name }) => first_name)).toEqual([
    'Analyst',
    'Bank Owner',
    'Watch Owner',
  ]);
});
