import { expect, test } from 'vitest';
import { addRule, alerting, changeRule } from '../support/rules.ts';
import { csv, eventually, refusedWith, startWorkspace } from '../support/server.ts';

const RULE = {
  title: 'Payment hosts',
  description: 'Anything on a payment host is urgent.',
  menu_key: 'web-apps',
  query: { op: 'like', field: 'host', pattern: '*.PAY.example' },
  priority: 0,
  group_by: ['issue'],
};

test("an organisation's own rule comes first, and each incident keeps the version that made it", async () => {
  const { owner } = await startWorkspace();
  const rule = await owner.call('createRule', { body: RULE });
  const params = { id: rule.id };
  await owner.import(
    csv(
      { host: 'a.pay.example', magnitude: 'info' },
      { host: 'b.pay.example' },
      { host: 'c.example' },
    ),
  );
  await owner.call('editRule', {
    params,
    body: { ...rule, title: 'Payment systems', priority: 2 },
  });
  await owner.import(csv({ host: 'a.pay.example', issue: 'other' }));

  const details = await Promise.all(
    (await owner.incidents()).map((it) =>
      owner.call('getIncident', { params: { id: it.incident_id } }),
    ),
  );
  expect(details).toMatchObject([
    {
      priority: 0,
      events: 2,
      rule: { title: 'Payment hosts', version: 1, condition: 'host matches *.PAY.example' },
    },
    { priority: 1, events: 1, rule: { title: 'Web apps findings' } },
    { priority: 2, events: 1, rule: { title: 'Payment systems', version: 2 } },
  ]);
  expect(await owner.call('listRuleVersions', { params, query: {} })).toMatchObject({
    limit: 10,
    items: [
      { _version: 2, incident_count: 1 },
      { _version: 1, incident_count: 1 },
    ],
  });
  await expect(owner.call('editRule', { params, body: rule })).rejects.toMatchObject(
    refusedWith('conflict'),
  );
});

test('a built-in rule can be switched off, but not rewritten', async () => {
  const { owner } = await startWorkspace();
  const { items } = await owner.call('listRules', { query: { menu_key: 'web-apps' } });
  const rule = items.find(({ title }) => title === 'Web apps findings');
  const edit = (change) =>
    owner.call('editRule', { params: { id: rule.id }, body: { ...rule, ...change } });
  await expect(edit({ query: RULE.query })).rejects.toThrow(
    'query of a built-in rule cannot be changed',
  );
  await edit({ enabled: false });
  expect(await owner.import(csv({}))).toMatchObject({ created: 1, incidents: 0 });
});

test.for([
  [{ title: 'Tiny' }, 'should not be less than 5 characters'],
  [{ description: ' ' }, "Description can't be empty"],
  [{ query: '' }, "Filter query can't be empty"],
  [{ query: 'assignee:me' }, 'At character 1'],
  [{ threshold: 0 }, 'at least 1'],
  [{ group_by: [] }, 'Choose what to group by'],
  [{ alerts: alerting() }, 'Add an address'],
  [{ alerts: alerting('soc@acme.example'), create_incidents: false }, 'need incident settings'],
  [{ report: { enabled: true, title: 'a report' } }, 'only letters, digits and underscores'],
  [{ follow_up: { status: 'custom' } }, 'needs its number of days'],
])('a rule with %j is refused', async ([fault, message]) => {
  const { owner } = await startWorkspace({ jobs: false });
  await expect(addRule(owner, fault)).rejects.toThrow(message);
});

test('a rule that is left with nothing to do is disabled, once that is confirmed', async () => {
  const { owner } = await startWorkspace();
  const { id } = await addRule(owner);
  const configure = (body) => owner.call('editRuleConfig', { params: { id }, body });
  await expect(configure({ create_incidents: false })).rejects.toThrow('will be disabled');
  expect(await configure({ create_incidents: false, confirm_disable: true })).toMatchObject({
    enabled: false,
    _version: 2,
  });
  const time = { hour: 9, minute: 0, meridiem: 'AM' };
  const report = { enabled: true, title: 'weekly_web', emails: ['soc@acme.example'], ...time };
  await expect(configure({ report })).rejects.toThrow('Enable the rule to edit its report status');
  await configure({ report, enabled: true });
  await owner.import(csv({}));
  expect(await owner.incidents({ query: `-rule:${id}` })).toHaveLength(1);
});

test('a private rule is for its owner and the admins, and goes with a change of owner', async () => {
  const { owner, addMember } = await startWorkspace();
  const [day, night] = [await addMember('org-user', 'First'), await addMember('org-user', 'Next')];
  const { id } = await addRule(day, { visibility: 'private' });
  const sees = async (client) =>
    (await client.call('getRulesByIds', { body: { ids: [id] } })).total === 1;
  const seers = () => Promise.all([owner, day, night].map(sees));
  expect(await seers()).toEqual([true, true, false]);
  const give = ({ userId }) => day.call('setRuleOwner', { body: { ids: [id], owner_id: userId } });
  await expect(give(await addMember('audit'))).rejects.toThrow('must be able to edit');
  await give(night);
  expect(await seers()).toEqual([true, false, true]);
});

test('a clone starts disabled, and groups as its own module does', async () => {
  const { owner } = await startWorkspace();
  const { id } = await addRule(owner, { threshold: 5 });
  const body = { title: 'For the cloud', description: 'A copy.', menu_key: 'cloud' };
  expect(await owner.call('cloneRule', { params: { id }, body })).toMatchObject({
    ...body,
    _version: 1,
    enabled: false,
    threshold: 5,
    group_by: ['module', 'resource', 'issue'],
  });
  expect(await owner.call('countRules', { query: { is_built_in: 'false' } })).toMatchObject({
    total: 2,
    enabled: 1,
  });
});

test('versions differ in words, and a save that changes nothing makes none', async () => {
  const { owner } = await startWorkspace();
  const rule = await addRule(owner);
  await changeRule(owner, rule, {});
  await changeRule(owner, rule, { query: 'port:22' });
  await owner.call('setRulesFollowUp', { body: { ids: [rule.id], status: 'custom', days: 14 } });
  const query = { search_rule_id: rule.id, from_version: 1 };
  expect(await owner.call('compareRuleVersions', { query })).toEqual({
    _version: 3,
    from_version: 1,
    changes: [
      { field: 'Filter', old: 'host:*', new: 'port:22' },
      { field: 'Follow-up scans', old: 'Disabled', new: 'Every 14 days' },
    ],
  });
  expect(await owner.call('getEventSearchPayload', { body: { search_rule_id: rule.id } })).toEqual({
    menu_key: 'web-apps',
    query: 'port:22',
  });
  const incomplete = owner.call('getEventSearchPayload', { body: { query: 'port:22' } });
  await expect(incomplete).rejects.toThrow(/^(search_rule_id|menu_key): /);
});

test("a private rule's name and filter are on its incidents only for those who may see it", async () => {
  const { owner, addMember } = await startWorkspace();
  const [day, night] = [await addMember('org-user', 'First'), await addMember('org-user', 'Next')];
  await addRule(day, { title: 'Takeover watch', visibility: 'private', threshold: 2 });
  await owner.import(csv({ location: '1' }, { location: '2' }, { host: 'lone.example' }));
  const [{ incident_id }] = await owner.incidents();
  const [lone] = await owner.events({ query: 'host:lone.example' });
  const shown = async (client) => [
    (await client.call('getIncident', { params: { id: incident_id } })).rule,
    (await client.call('getEvent', { params: { id: lone.id } })).withheld.reason,
  ];
  for (const client of [owner, day]) {
    expect(await shown(client)).toMatchObject([
      { title: 'Takeover watch', condition: 'host is set' },
      expect.stringContaining('Takeover watch'),
    ]);
  }
  expect(await shown(night)).toMatchObject([
    { title: null, condition: null, version: 1 },
    expect.stringMatching(/^A private rule opens/),
  ]);
});

test('a rule takes the events of its chosen assets, at intake, in a back-test and in the past', async () => {
  const { owner } = await startWorkspace();
  for (const value of ['pay.example', 'blog.example'])
    await owner.call('addAsset', { body: { value } });
  const found = (issue) =>
    csv(
      ...['eu.pay.example', 'blog.example', 'else.example'].map((host) => ({
        host,
        issue,
        magnitude: 'info',
      })),
    );
  await owner.import(found('old'));
  const body = { ...RULE, query: 'asset:PAY.example' };
  const matched = async (query) =>
    (await owner.call('backTestRule', { body: { rule: { ...body, query }, days: 90 } })).draft
      .matched;
  expect([await matched(body.query), await matched('-asset:pay.example')]).toEqual([1, 2]);

  const { id } = await owner.call('createRule', { body });
  await owner.import(found('new'));
  const hosts = async () => (await owner.incidents()).map(({ host }) => host);
  expect(await hosts()).toEqual(['eu.pay.example']);
  await owner.call('applyRuleToPast', { params: { id }, body: { days: 90 } });
  await eventually(async () => expect(await hosts()).toEqual(['eu.pay.example', 'eu.pay.example']));

  const query = `asset:${Array.from({ length: 101 }, (_, at) => `a${at}.example`).join()}`;
  await expect(
    owner.call('createRule', { body: { ...body, title: 'Too many', query } }),
  ).rejects.toThrow('A maximum of 100 assets can be selected');
});

test("an asset's suppressed event stays suppressed when it is seen again", async () => {
  const { owner, clock } = await startWorkspace();
  await owner.call('addAsset', { body: { value: 'lab.example' } });
  const expires_at = new Date(clock.now() + 86_400_000).toISOString();
  await owner.call('createSuppression', {
    body: { query: 'asset:lab.example', reason: 'It is a test bed.', expires_at },
  });
  await owner.import(csv({ host: 'a.lab.example' }));
  clock.advance(60_000);
  await owner.import(csv({ host: 'a.lab.example' }, { host: 'b.example' }));
  expect((await owner.incidents()).map(({ host }) => host)).toEqual(['b.example']);
});
