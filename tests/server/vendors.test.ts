import { expect, test } from 'vitest';
import { tendScans } from '../../src-server/scans/scheduler.ts';
import { recordChangedScores } from '../../src-server/vendors/scores.ts';
import { DAY, MINUTE } from '../../src-shared/time/clock.ts';
import { pdfText, unzipped } from '../support/documents.ts';
import { startMailServer } from '../support/mail.ts';
import { soundZone } from '../support/name-server.ts';
import { DOMAIN, jobEnded, scan } from '../support/scans.ts';
import { eventually, refusedWith } from '../support/server.ts';
import { addSubgroup, grants } from '../support/tenancy.ts';
import {
  addVendor,
  assessed,
  editVendor,
  inside,
  laxZone,
  scorecard,
  startCustomer,
  VENDOR,
} from '../support/vendors.ts';

const list = async (client, query = {}) => (await client.call('listVendors', { query })).items;
const scansOf = async (client, query = {}) =>
  (await client.call('listVendorScans', { query })).items;
const incidentsOf = async (client, vendor) =>
  (await inside(client, vendor)('listIncidents', { body: {} })).items;
const assess = async (client, { id }) =>
  assessed(client, await client.call('assessVendor', { params: { id } }));

test('a vendor is scanned passively, and each lost point leads to a finding', async () => {
  const { bank, zone, site, clock } = await startCustomer();
  zone[VENDOR].TXT = ['v=spf1 +all'];
  const card = await addVendor(bank, { domain: `https://www.${VENDOR}/about` });
  expect(card).toMatchObject({ domain: VENDOR, depth: 'passive', status: 'enabled' });
  expect(card.areas).toMatchObject({ dns: 5, ports: null, api: null });
  expect(site.requests).toEqual(['GET /']);
  expect(card.gaps).toContain('Passive checks only: it has consented to no others.');
  expect(card.deductions.reduce((sum, it) => sum + it.points, card.score)).toBe(100);
  for (const { issue, title } of card.deductions) {
    const input = { params: { id: card.id }, query: { issue } };
    expect((await bank.call('listVendorFindings', input)).items).toMatchObject([
      { title, host: VENDOR, state: 'open', incident_id: expect.any(String) },
    ]);
  }

  Object.assign(zone, soundZone(VENDOR));
  clock.sleep(MINUTE);
  const mended = await assess(bank, card);
  expect(mended.areas.dns).toBe(100);
  expect(mended.change).toBe(mended.score - card.score);
  expect(mended.history.map(({ score }) => score)).toEqual([card.score, mended.score]);
  expect(await scansOf(bank, { depth: 'passive' })).toMatchObject([{ fixed: 2 }, { fixed: 0 }]);
  expect(await scansOf(bank, { depth: 'active' })).toEqual([]);
});

test('a vendor that could not be reached has no score, and comes last', async () => {
  const { bank, zone } = await startCustomer();
  zone['dark.example'] = 'fails';
  const dark = await addVendor(bank, { name: 'Dark', domain: 'dark.example' });
  expect(dark).toMatchObject({ score: null, grade: null, coverage: 0 });
  const { score, grade } = await addVendor(bank, { is_subsidiary: true });
  for (const order of ['asc', 'desc'])
    expect(await list(bank, { order })).toMatchObject([{ name: 'Payroll' }, { name: 'Dark' }]);
  for (const query of [
    { grade },
    { is_subsidiary: true },
    { issue: 'dmarc-missing' },
    { search: 'PAY' },
  ])
    expect(await list(bank, query)).toMatchObject([{ name: 'Payroll' }]);
  const summary = await bank.call('getVendorSummary', {});
  expect(summary).toMatchObject({ average: score, statuses: { enabled: 2 } });
  expect(summary.grades).toContainEqual({ grade: null, vendors: 1 });
  const { issues } = await bank.call('compareVendors', {
    body: { ids: (await list(bank)).map(({ id }) => id) },
  });
  expect(issues.find((it) => it.issue === 'dmarc-missing').hosts).toEqual([1, null]);
});

test("its incidents stay out of the customer's work, yet can be triaged", async () => {
  const { bank, provider, customer, setTerms, hire, zone, world } = await startCustomer();
  const mssp = await customer('Watch', { status: 'mssp' });
  await setTerms(bank.orgId, { mssp_org_id: mssp.orgId });
  const analyst = await hire(bank.orgId, 'org-user', 'Analyst');
  zone[VENDOR].TXT = ['v=spf1 +all'];
  const vendor = await addVendor(bank);

  expect([await bank.incidents(), await bank.events()]).toEqual([[], []]);
  for (const client of [bank, provider, mssp]) {
    const shown = JSON.stringify([
      await client.call('listNotifications', { query: {} }),
      await client.call('listReachableOrganisations', { query: {} }),
      await client.call('listQueue', { body: {} }),
      await client.call('listSubgroups', { params: { org_id: client.orgId }, query: {} }),
      await provider.call('listCustomers', { query: {} }),
    ]);
    expect(shown).not.toMatch(new RegExp(`payroll|${vendor.id}`, 'i'));
  }
  await expect(setTerms(vendor.id, { name: 'Mine' })).rejects.toMatchObject({ status: 404 });
  await expect(addVendor(mssp)).rejects.toThrow('An MSSP has no vendors');

  const there = inside(bank, vendor);
  const incident = (await incidentsOf(mssp, vendor)).find((it) => it.issue === 'spf-allows-anyone');
  expect(incident).toMatchObject({ priority: 0, due_at: null });
  const { incident_id: id } = incident;
  expect(await bank.call('getVendorIncidentsByIds', { body: { ids: [id] } })).toMatchObject({
    items: [{ org_id: vendor.id }],
  });
  await there('editIncident', {
    params: { id },
    body: { revision: incident.revision, assignee: analyst.userId },
  });
  expect((await analyst.call('listNotifications', { query: {} })).items).toMatchObject([
    { kind: 'assigned', org_name: 'Payroll' },
  ]);
  const remark = { params: { id }, body: { comment: 'For our own staff only.', internal: true } };
  await inside(mssp, vendor)('commentOnIncident', remark);
  const trailOf = async (client) =>
    JSON.stringify(
      await inside(client, vendor)('listIncidentActivity', { params: { id }, query: {} }),
    );
  expect(await trailOf(mssp)).toContain('own staff');
  expect(await trailOf(bank)).not.toContain('own staff');
  const closing = { status: 'closed', close_reason: 'false-positive', close_events: true };
  const comment = 'That record is a honeypot.';
  const { revision } = await there('getIncident', { params: { id } });
  await there('editIncident', { params: { id }, body: { revision, ...closing, comment } });
  await recordChangedScores(world);
  await recordChangedScores(world);
  const after = await scorecard(bank, vendor);
  expect([after.areas.dns, after.history.length]).toEqual([75, 2]);
});

test('nobody in the customer can make its checks active, or reach past their own rights', async () => {
  const { provider, bank, hire } = await startCustomer();
  const vendor = await addVendor(bank);
  for (const [name, body] of [
    ['confirmOwnership', { value: VENDOR, by: 'word' }],
    ['finishGuide', { domain: VENDOR, is_owned: true }],
    ['startScan', {}],
    ['createSchedule', { name: 'Daily' }],
    ['addAsset', { value: 'other.example' }],
    ['addVendor', { name: 'Nested', domain: 'nested.example' }],
  ])
    await expect(inside(provider, vendor)(name, { body })).rejects.toMatchObject({ status: 403 });

  const analyst = await hire(bank.orgId, 'org-user', 'Analyst');
  const limit = (statuses) =>
    bank.call('setUserPermissions', {
      params: { org_id: bank.orgId, uid: analyst.userId },
      body: grants(statuses),
    });
  await limit({ dns: 'restricted', vendors: 'read' });
  const card = await scorecard(analyst, vendor);
  expect(card.score).toBe(vendor.score);
  expect(JSON.stringify([card, await incidentsOf(analyst, vendor)])).not.toMatch(/dmarc/i);
  await expect(inside(analyst, vendor)('startRescans', { body: {} })).rejects.toMatchObject(
    refusedWith('read_only'),
  );
  await limit({ vendors: 'restricted' });
  await expect(incidentsOf(analyst, vendor)).rejects.toMatchObject(refusedWith('no_org_access'));
});

test('only an enabled, monthly vendor is scanned again by itself', async () => {
  const { bank, clock, world } = await startCustomer();
  const vendor = await addVendor(bank, { assessment: 'one-time' });
  async function scansAfterAMonth() {
    clock.sleep(32 * DAY);
    await tendScans(world);
    await assessed(bank, vendor);
    return (await scansOf(bank)).length;
  }
  expect([vendor.next_scan_at, await scansAfterAMonth()]).toEqual([null, 1]);
  await editVendor(bank, vendor, { assessment: 'continuous' });
  expect(await scansAfterAMonth()).toBe(2);
  await editVendor(bank, vendor, { status: 'disabled' });
  expect(await scansAfterAMonth()).toBe(2);
  await expect(assess(bank, vendor)).rejects.toThrow('Enable it first');
  await editVendor(bank, vendor, { status: 'enabled' });
  expect(await scansAfterAMonth()).toBe(3);
});

test("vendors' scans hold up none of the customer's, and end when a vendor is disabled", async () => {
  const { bank, site } = await startCustomer();
  site.pages['/'] = () => {};
  const slow = [];
  for (const [name, domain] of [
    ['Payroll', VENDOR],
    ['Twin', DOMAIN],
  ])
    slow.push(await bank.call('addVendor', { body: { name, domain } }));
  await eventually(() => expect(site.requests).toHaveLength(2));
  await bank.call('addAsset', { body: { value: 'bank.example' } });
  expect(await scan(bank, { checks: ['dns'] })).toMatchObject({ state: 'completed' });
  for (const vendor of slow)
    expect((await editVendor(bank, vendor, { status: 'disabled' })).last_scan.state).toBe(
      'terminated',
    );
});

test('a disabled vendor counts towards the quota, and a discontinued one is history', async () => {
  const { bank } = await startCustomer({ vendor_quota: 1 });
  const vendor = await addVendor(bank);
  const branch = await addSubgroup(bank, 'Branch');
  const body = { name: 'Second', domain: 'second.example' };
  await editVendor(bank, vendor, { status: 'disabled' });
  await expect(bank.call('addVendor', { body }, { orgId: branch })).rejects.toMatchObject(
    refusedWith('quota_exceeded'),
  );
  const names = async (more) =>
    (await bank.call('listMonitoredVendorNames', { params: { org_id: bank.orgId }, body: more }))
      .items;
  expect(await names({})).toEqual([]);
  expect(await names({ ids: [vendor.id], include_inactive: true })).toMatchObject([
    { name: 'Payroll' },
  ]);

  await editVendor(bank, vendor, { status: 'discontinued' });
  await expect(editVendor(bank, vendor, { status: 'enabled' })).rejects.toThrow('which is final');
  expect(await list(bank, { status: 'discontinued' })).toMatchObject([{ score: vendor.score }]);
  const again = await addVendor(bank);
  const ofClient = { params: { id: bank.orgId }, body: { ids: [again.id] } };
  expect((await bank.call('getVendorClientDetails', ofClient)).items).toMatchObject([
    { domain: VENDOR, client: { name: 'Bank' } },
  ]);
});

test('a file of vendors gets a result for each row, and changes nothing the second time', async () => {
  const { bank } = await startCustomer({ vendor_quota: 3 });
  await bank.call('addAsset', { body: { value: DOMAIN } });
  const text = [
    'Our suppliers',
    'Vendor Name;Website;Assessment;Subsidiary;E-mail',
    `Payroll;hxxps://payroll[.]example/;One-time;Yes;Sec@${VENDOR}`,
    '',
    'Bücher;bücher.example books.example;monthly;;',
    'Again;books.example;;;',
    'Nowhere;10.0.0.1;;;',
    `Us;${DOMAIN};;;`,
    'Weekly;weekly.example;weekly;;',
    'Mailless;mailless.example;;;nobody, a@mailless.example, none',
    ';nameless.example;;;',
    'Third;third.example;;;',
    'Fourth;fourth.example;;;',
  ].join('\r\n');
  const upload = async (body) => (await bank.call('uploadVendors', { body })).rows;
  const rows = await upload(Buffer.from(`\uFEFF${text}\r\n`, 'utf16le'));
  expect(rows.map((it) => [it.line, it.outcome, it.message ?? ''].join(' ').trim())).toEqual([
    '3 uploaded',
    '5 uploaded',
    '6 duplicate books.example is already the website of the vendor Bücher.',
    '7 invalid "10.0.0.1" is not a domain such as vendor.example.',
    `8 invalid ${DOMAIN} is one of your own assets.`,
    '9 invalid "weekly" is not One-time or Continuous.',
    '10 invalid nobody, none are not valid e-mail addresses',
    '11 invalid Name Required',
    '12 uploaded',
    expect.stringMatching(/^13 failed Quota exceeded/),
  ]);
  const [books, payroll] = await list(bank, { sort: 'name' });
  expect(books.domain).toBe('xn--bcher-kva.example');
  expect(await scorecard(bank, payroll)).toMatchObject({
    assessment: 'one-time',
    is_subsidiary: true,
    contacts: [{ email: `sec@${VENDOR}`, state: 'not-initialised' }],
  });
  expect((await upload(Buffer.from(text))).map((it) => it.outcome)).not.toContain('uploaded');
  await expect(upload(Buffer.from('a,b\n1,2\n'))).rejects.toThrow('columns Name and Domain');
});

test("the vendor-risk rules are locked, alert when asked to, and leave the customer's events alone", async () => {
  const server = await startCustomer();
  const { bank, zone, clock } = server;
  const mail = await startMailServer(server);
  const vendor = await addVendor(bank);
  const rules = (await bank.call('listRules', { query: { limit: 500 } })).items;
  const rule = rules.find((it) => it.watches === 'vendor' && it.menu_key === 'dns');
  const edit = (body) =>
    bank.call('editRule', { params: { id: rule.id }, body: { ...rule, ...body } });
  expect(rule.total_incidents).toBe(1);
  await expect(edit({ title: 'Another name' })).rejects.toThrow('cannot be changed');
  const recipients = { ...rule.alerts.recipients, emails: ['risk@bank.example'] };
  await edit({ alerts: { ...rule.alerts, enabled: true, recipients } });

  zone[VENDOR].TXT = ['v=spf1 +all'];
  clock.sleep(MINUTE);
  await assess(bank, vendor);
  await eventually(async () => {
    await clock.advance(MINUTE);
    expect(mail.messages[0]?.subject).toMatch(/^\[P0\] Payroll: INC-\d opened, Vendor risk: DNS$/);
  });

  Object.assign(zone, laxZone(DOMAIN));
  await bank.call('addAsset', { body: { value: DOMAIN } });
  await scan(bank, { checks: ['dns'] });
  expect(await bank.incidents()).toHaveLength(1);
  expect((await bank.call('getRule', { params: { id: rule.id } })).total_incidents).toBe(2);
});

test("a customer's export holds its vendors, and its deletion takes them", async () => {
  const { bank, provider, world } = await startCustomer();
  const vendor = await addVendor(bank, { emails: `sec@${VENDOR}` });
  const { id } = await bank.call('exportCustomer', { params: { org_id: bank.orgId } });
  await jobEnded(bank, id);
  const archive = await bank.send('downloadJobFile', { params: { id } });
  expect(unzipped(await archive.arrayBuffer())).toMatch(/^(?=.*dmarc-missing)(?=.*sec@payroll)/s);

  const input = { params: { id: bank.orgId }, body: { name: 'Bank' } };
  await jobEnded(provider, (await provider.call('deleteCustomer', input)).id);
  const left = world.db.read.selectFrom('organisations').select('id');
  expect(await left.where('id', 'in', [bank.orgId, vendor.id]).execute()).toEqual([]);
});

const request = (client, name, website_url) =>
  client.call('requestAnalysis', { body: { name, website_url } });

test('a peer request that repeats another is refused in one of three ways', async () => {
  const { bank, setTerms } = await startCustomer();
  const peer = await request(bank, 'Rival', VENDOR);
  for (const [name, url, reason] of [
    ['rival', `https://${VENDOR}`, 'Rival is already a peer, with this name and website.'],
    ['Other', `www.${VENDOR}`, `${VENDOR} is already the website of the peer Rival.`],
    ['RIVAL', 'other.example', `There is already a peer called Rival, at ${VENDOR}.`],
  ])
    await expect(request(bank, name, url)).rejects.toThrow(
      `Unable to submit the request. ${reason}`,
    );
  await assessed(bank, peer);

  const rules = (await bank.call('listRules', { query: { limit: 500 } })).items;
  const rule = rules.find((it) => it.watches === 'peer');
  const edit = (body) =>
    bank.call('editRule', { params: { id: rule.id }, body: { ...rule, ...body } });
  await expect(edit({ threshold: 5 })).rejects.toThrow('incident settings');
  await expect(edit({ enabled: false })).rejects.toThrow('while Peer Comparison is licensed');
  await setTerms(bank.orgId, { peer_quota: 0 });
  expect(await edit({ enabled: false })).toMatchObject({ enabled: false });
  await expect(bank.call('comparePeers', {})).rejects.toThrow('not part of your current license');
});

test('peers are compared like for like, scanned comprehensively, and reported on', async () => {
  const { bank, provider, zone, setTerms } = await startCustomer({ vendor_quota: 0 });
  zone[`www.${VENDOR}`] = { A: ['127.0.0.1'] };
  await bank.call('addAsset', { body: { value: DOMAIN } });
  await provider.call('confirmOwnership', { body: { value: DOMAIN, by: 'word' } }, bank);
  await scan(bank);
  const peer = await assessed(bank, await request(bank, 'Rival', VENDOR));
  const { companies, issues } = await bank.call('comparePeers', {});
  expect(companies).toMatchObject([
    { name: 'Bank', is_own: true, areas: { dns: 100, ports: null } },
    { name: 'Rival', score: peer.score, areas: { dns: 75 } },
  ]);
  expect(issues.find((it) => it.issue === 'dmarc-missing').hosts).toEqual([0, 1]);

  const params = { id: peer.id };
  const body = { further_domains: 'rival.example', contact_email: `sec@${VENDOR}` };
  const deepen = () => bank.call('requestComprehensiveScan', { params, body });
  await expect(deepen()).rejects.toThrow('Vendor monitoring is not part');
  await setTerms(bank.orgId, { vendor_quota: 1 });
  const deeper = await assessed(bank, await deepen());
  expect([deeper.domains.length, deeper.contacts.length]).toEqual([2, 1]);
  expect(await scansOf(bank)).toMatchObject([{ discovered: 1 }, { discovered: 0 }]);
  expect((await bank.call('getVendorUsage', {})).vendor).toEqual({ used: 1, quota: 1 });

  const { id } = await bank.call('requestVendorReport', { params });
  await jobEnded({ call: inside(bank, peer) }, id);
  const file = await bank.send('downloadJobFile', { params: { id } }, { orgId: peer.id });
  const text = pdfText(await file.bytes());
  for (const part of [
    `${deeper.score} / 100`,
    'No usable DMARC record',
    'Beside your',
    'Not checked',
  ])
    expect(text).toContain(part);
});

test('DNS is unknown while the mail records cannot be read, whatever else answers', async () => {
  const { bank, zone } = await startCustomer();
  Object.assign(zone, { [`_dmarc.${VENDOR}`]: 'fails', [`www.${VENDOR}`]: { A: ['127.0.0.1'] } });
  expect((await addVendor(bank)).areas).toMatchObject({ dns: null, web: expect.any(Number) });
});
