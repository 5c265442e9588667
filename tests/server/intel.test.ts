import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { markingOf } from '../../src-server/intel/stix/markings.ts';
import { DAY } from '../../src-shared/time/clock.ts';
import {
  bundle,
  domainIndicator,
  kevFile,
  leakPosts,
  link,
  stix,
  technique,
} from '../support/intel.ts';
import { csv, eventually, refusedWith, startWorkspace } from '../support/server.ts';

const list = async (client, name, query = {}) => (await client.call(name, { query })).items;
const marked = (tlp) => ({ object_marking_refs: [markingOf(tlp).id] });

async function exported({ owner, url }, body) {
  const { id } = await owner.call('exportIntel', { body });
  return eventually(async () => {
    const reply = await fetch(`${url}/api/v2/jobs/${id}/file`, {
      headers: { authorization: `Bearer ${owner.token}` },
    });
    expect(reply.status).toBe(200);
    return reply.text();
  });
}

test('techniques are listed by tactic in any case, and a part of its name is not enough', async () => {
  const { owner } = await startWorkspace();
  await owner.import(
    bundle(
      technique('T1566', 'Phishing', 'initial-access'),
      technique('T1036', 'Masquerading', 'Defense-Evasion'),
    ),
  );
  const named = async (tactic) =>
    (await list(owner, 'listIntelEntities', { kind: 'technique', tactic })).map((it) => it.name);
  expect(await named('Initial-Access')).toEqual(['Phishing']);
  expect(await named('defense-evasion')).toEqual(['Masquerading']);
  for (const tactic of ['evasion', '%', 'initial_access']) expect(await named(tactic)).toEqual([]);
});

test("an actor's profile gathers its links, whichever file brings each end", async () => {
  const { owner } = await startWorkspace();
  const actor = stix('intrusion-set', { name: 'Nightjar', aliases: ['Dusk Heron'] });
  const [phishing, campaign] = [
    technique('T1566', 'Phishing', 'initial-access'),
    stix('campaign', { name: 'Spring' }),
  ];
  const malware = stix('malware', { is_family: false });
  await owner.import(
    bundle(
      link(actor, 'uses', phishing, { description: 'With CVE-2099-0001 and CVE-2099-0009.' }),
      link(campaign, 'attributed-to', actor),
      link(campaign, 'uses', malware),
    ),
  );
  await owner.import(bundle(actor, phishing, campaign, malware));
  await owner.import(leakPosts({ post_title: 'A victim' }));
  await owner.import(kevFile({}));

  const found = await list(owner, 'listIntelEntities', {
    kind: 'actor',
    search: 'dusk heron',
    menu: 'ransomware',
  });
  expect(found).toHaveLength(1);
  expect(await list(owner, 'listIntelEntities', { kind: 'actor', menu: 'hacktivism' })).toEqual([]);
  expect(await owner.call('getIntelEntity', { params: { id: found[0].id } })).toMatchObject({
    first_seen_at: '2026-05-01T00:00:00.000Z',
    last_seen_at: '2026-05-30T10:00:00.000Z',
    activity: [{ month: '2026-05', total: 2 }],
    related: {
      techniques: [{ external_id: 'T1566', tactics: ['initial-access'] }],
      malware: [{ name: malware.id }],
      vulnerabilities: [{ id: 'CVE-2099-0001', kev: true }],
      other_cves: ['CVE-2099-0009'],
      item_total: 2,
    },
  });
  expect(await owner.call('getIntelOverview', {})).toMatchObject({
    actors: [{ name: 'Nightjar', total: 1 }],
  });
  for (const sort_by of ['title', 'source', 'published_at'])
    expect(await list(owner, 'listFeedItems', { sort_by, days: 30 })).toHaveLength(2);
  expect(await list(owner, 'listVulnerabilities', { sort_by: 'id' })).toHaveLength(1);
});

test('a revocation ends an indicator, even if the older file comes again', async () => {
  const { owner } = await startWorkspace();
  const indicator = domainIndicator('bad.test');
  await owner.import(bundle(indicator));
  await owner.import(bundle({ ...indicator, revoked: true }));
  await owner.import(bundle(indicator));
  expect(await list(owner, 'listIndicators')).toMatchObject([{ is_active: false }]);
  expect(await list(owner, 'listIndicators', { active: true })).toEqual([]);
});

test("the lists follow a dashboard's range, in whole days of the reader's zone", async () => {
  const { owner, clock } = await startWorkspace();
  await owner.import(kevFile({ dateAdded: '2026-06-01' }));
  await owner.import(
    bundle(
      stix('indicator', { ...domainIndicator('bad.test'), valid_from: '2026-06-01T00:00:00Z' }),
    ),
  );
  clock.advance(10 * DAY);
  const totals = (range, time_zone) =>
    Promise.all(
      ['listFeedItems', 'listIndicators', 'listVulnerabilities'].map(
        async (name) => (await list(owner, name, { range, time_zone })).length,
      ),
    );
  expect(await totals('30d')).toEqual([1, 1, 1]);
  expect(await totals('7d')).toEqual([0, 0, 0]);
  expect(await totals('2026-05-01..2026-05-31')).toEqual([0, 0, 0]);
  expect(await totals('2026-05-01..2026-05-31', 'America/Lima')).toEqual([1, 1, 1]);
});

test('a look-up finds the value itself and what covers it, but not its neighbours', async () => {
  const { owner } = await startWorkspace();
  const url = (value) => stix('indicator', { pattern: `[url:value = '${value}']` });
  await owner.import(
    bundle(domainIndicator('bad.test'), url('https://share.test/a'), url('https://share.test/b')),
  );
  const found = async (value) =>
    (await list(owner, 'lookUpIndicator', { value })).map((it) => it.value).sort();
  expect(await found('hxxps://WWW.bad[.]test/login')).toEqual(['bad.test']);
  expect(await found('https://share.test/a')).toEqual(['https://share.test/a']);
  expect(await found('share.test')).toHaveLength(2);
  expect(await found('notbad.test')).toEqual([]);
});

test('an analyst writes, changes, attaches to and deletes a report, and a stale change is refused', async () => {
  const workspace = await startWorkspace();
  const { owner } = workspace;
  const body = {
    title: 'Our view',
    menu: 'news',
    tlp: 'amber',
    body: 'About CVE-2099-0001.',
    actors: 'Nigtjar',
  };
  const { id, revision, ...report } = await owner.call('addResearch', { body });
  expect(report).toMatchObject({ source: 'Day Shift', is_own: true, cves: ['CVE-2099-0001'] });
  const params = { id };
  const edit = () =>
    owner.call('editResearch', { params, body: { ...body, actors: 'Nightjar', revision } });
  await edit();
  await expect(edit()).rejects.toMatchObject(refusedWith('conflict'));
  expect(await list(owner, 'listIntelEntities', { kind: 'actor' })).toMatchObject([
    { name: 'Nightjar' },
  ]);

  const attach = (name, text) =>
    owner.call('setResearchFile', { params, query: { name }, body: Buffer.from(text) });
  await expect(attach('a.pdf', 'Not one')).rejects.toThrow('does not hold');
  await attach('a.pdf', '%PDF-1.7');
  await owner.call('editResearch', { params, body });
  expect(await exported(workspace, { of: 'research', id })).toBe('%PDF-1.7');
  await owner.call('removeResearch', { params });
  expect(await list(owner, 'listFeedItems', { shelf: 'research' })).toEqual([]);

  await owner.import(leakPosts({ post_title: 'A victim' }));
  const [post] = await list(owner, 'listFeedItems');
  await expect(owner.call('removeResearch', { params: { id: post.id } })).rejects.toThrow(
    'came from Leak sites',
  );
});

test('exported indicators keep to their markings, and read back as they were', async () => {
  const workspace = await startWorkspace();
  const { owner } = workspace;
  await owner.import(
    bundle(
      domainIndicator('green.test', marked('green')),
      domainIndicator('strict.test', marked('amber+strict')),
      domainIndicator('red.test', {
        granular_markings: [{ marking_ref: markingOf('red').id, selectors: ['name'] }],
      }),
    ),
  );
  await owner.import("# Malicious URLs\nhttp://open.test/it's\n");
  await owner.import(
    bundle(stix('indicator', { pattern: "[file:name = '=cmd()']", ...marked('clear') })),
  );
  const rows = async (tlp) =>
    parse(await exported(workspace, { of: 'indicators', format: 'csv', tlp }), {
      bom: true,
      columns: true,
    })
      .map((row) => `${row.value} ${row.tlp}`)
      .sort();
  expect(await rows('amber')).toEqual([
    "'=cmd() TLP:CLEAR",
    'green.test TLP:GREEN',
    "http://open.test/it's TLP:AMBER",
  ]);
  expect(await rows('red')).toHaveLength(5);

  const file = await exported(workspace, { of: 'indicators', format: 'stix', tlp: 'amber+strict' });
  expect(file).not.toContain('red.test');
  const stranger = await workspace.addStranger();
  expect(await stranger.import(file)).toMatchObject({ created: 4, invalid: 0 });
  expect(
    await list(stranger, 'listIndicators', { sort_by: 'value', order_by: 'asc' }),
  ).toMatchObject([
    { value: '=cmd()', tlp: 'clear' },
    { value: 'green.test', tlp: 'green' },
    { value: "http://open.test/it's", tlp: 'amber+strict' },
    { value: 'strict.test', tlp: 'amber+strict' },
  ]);
});

test('an incident raised by marked intelligence is exported only to those who may have that', async () => {
  const workspace = await startWorkspace();
  const { owner } = workspace;
  await owner.call('addAsset', { body: { value: 'acme.example' } });
  await owner.import(csv({ title: 'Our own', cves: 'CVE-2099-0001' }));
  await owner.import(bundle(domainIndicator('cdn.acme.example', marked('amber+strict'))));
  const incidents = async (tlp, filter) =>
    JSON.parse(
      await exported(workspace, { of: 'incidents', format: 'stix', tlp, filter }),
    ).objects.filter(({ type }) => type === 'incident');
  expect(await incidents('amber')).toMatchObject([
    {
      id: expect.stringMatching(/^incident--[\da-f]{8}-[\da-f]{4}-4/),
      spec_version: '2.1',
      external_references: [
        { external_id: 'INC-1' },
        { source_name: 'cve', external_id: 'CVE-2099-0001' },
      ],
      ...marked('amber'),
    },
  ]);
  expect(await incidents('red', { query: 'priority:P0' })).toMatchObject([marked('amber+strict')]);
  expect(await exported(workspace, { of: 'incidents', format: 'csv', tlp: 'green' })).toMatch(
    /\nINC-1,.*,P1,open,.*TLP:GREEN\r\n$/,
  );
});
