import { expect, test } from 'vitest';
import { csv, refusedWith, startWorkspace } from '../support/server.ts';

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
  const [rule] = (await owner.call('listRules', { query: { menu_key: 'web-apps' } })).items;
  const edit = (change) =>
    owner.call('editRule', { params: { id: rule.id }, body: { ...rule, ...change } });
  await expect(edit({ query: RULE.query })).rejects.toThrow(
    'query of a built-in rule cannot be changed',
  );
  await edit({ enabled: false });
  expect(await owner.import(csv({}))).toMatchObject({ created: 1, incidents: 0 });
});
