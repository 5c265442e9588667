import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { csv, refusedWith, startWorkspace } from '../support/server.ts';
import { addSubgroup, grants, outcomeOf, startProvider } from '../support/tenancy.ts';

test("one queue holds an MSSP's customers, each as the analyst may see it, and nobody else", async () => {
  const { customer, hire, setTerms, provider } = await startProvider();
  const mssp = await customer('Watch', { status: 'mssp' });
  const analyst = await hire(mssp.orgId, 'org-user', 'Analyst');
  const [zinc, bank, stranger] = [
    await customer('Zinc'),
    await customer('Bank'),
    await customer('Stranger'),
  ];
  for (const { orgId } of [zinc, bank]) await setTerms(orgId, { mssp_org_id: mssp.orgId });
  const branch = await hire(await addSubgroup(bank, 'Branch'), 'admin', 'Local');
  for (const owner of [zinc, bank, branch, stranger, provider]) {
    await owner.import(csv({ magnitude: 'high', port: 22 }, { module: 'dns' }));
  }
  await setTerms(zinc.orgId, { modules: ['dns'] });

  const queue = async (body, as = analyst) => {
    const { items, total } = await as.call('listQueue', { body });
    expect(total).toBe(items.length);
    return items.map((it) => `${it.customer} ${it.menu_key}`);
  };
  const all = ['Bank dns', 'Bank web-apps', 'Branch dns', 'Branch web-apps', 'Zinc dns'];
  expect(await queue({ sort_by: 'customer', order_by: 'asc' })).toEqual(all);
  expect(await queue({ query: 'port:22' })).toEqual(['Branch web-apps', 'Bank web-apps']);
  expect(await queue({ customers: [zinc.orgId, stranger.orgId] })).toEqual(['Zinc dns']);
  expect(await queue({ customers: stranger.orgId })).toEqual([]);
  expect(await queue({ query: 'module:dns' }, bank)).toEqual(['Branch dns', 'Bank dns']);
  expect(await queue({ query: 'module:dns' }, branch)).toEqual(['Branch dns']);

  const counts = await analyst.call('countQueue', { body: { customers: bank.orgId } });
  expect(counts).toMatchObject({ P0: 1, P1: 1, total: 2 });
  expect(counts.customers.map(({ name, total }) => `${name} ${total}`)).toEqual([
    'Watch 0',
    'Bank 2',
    'Branch 2',
    'Zinc 1',
  ]);

  await setTerms(bank.orgId, { archived: true });
  expect(await queue({})).toEqual(['Zinc dns']);
});

test('the tables of counts follow every change, and leave out what the lists do', async () => {
  const { owner, world } = await startWorkspace();
  await owner.import(csv(...['a', 'b', 'c', 'd'].map((name) => ({ host: `${name}.example` }))));
  const [first, second, third] = await owner.incidents();
  await owner.edit(first, { status: 'resolved', assignee: owner.userId });
  await owner.edit(second, { priority: 0 });
  await owner.edit(third, { archived: true });
  await owner.import(csv({ host: 'd.example', magnitude: 'high' }));
  const totals = (call, queries) =>
    Promise.all(queries.map(async (query) => (await owner.call(call, { body: { query } })).total));
  expect(
    await totals('listIncidents', [
      '',
      'priority:P0',
      'assignee:me status:closed',
      'is:archived',
      'id:3',
    ]),
  ).toEqual([3, 2, 1, 1, 1]);
  expect(await totals('listEvents', ['', 'magnitude:high', '-status:closed'])).toEqual([4, 1, 3]);

  await world.db.write(owner.orgId, ({ sql }) =>
    sql.deleteFrom('events').where('magnitude', '=', 'medium').execute(),
  );
  expect(await totals('listEvents', ['', '-status:closed'])).toEqual([1, 1]);
});

test('a search still finds its incident after others are deleted and the file is compacted', async () => {
  const { owner, world, database } = await startWorkspace();
  await owner.import(
    csv(...['first', 'second', 'third'].map((name) => ({ host: `${name}.example` }))),
  );
  const [{ incident_id }] = await owner.incidents();
  await world.db.write(owner.orgId, async ({ sql }) => {
    await sql.deleteFrom('events').where('incident_id', '=', incident_id).execute();
    await sql.deleteFrom('incidents').where('id', '=', incident_id).execute();
  });
  if (database.file) new Database(database.file).exec('vacuum').close();
  const found = async (query) => (await owner.incidents({ query })).map(({ host }) => host);
  expect([await found('first'), await found('third')]).toEqual([[], ['third.example']]);
});

test('a saved filter is checked, shared or not, and changed only by its author or an admin', async () => {
  const { owner, addMember } = await startWorkspace();
  const [day, night] = [await addMember('org-user', 'Early'), await addMember('org-user', 'Night')];
  const save = (more, as = day) =>
    as.call('saveFilter', {
      body: { name: 'Urgent', subject: 'incidents', query: 'priority:P0', ...more },
    });
  await expect(save({ name: 'Four' })).rejects.toThrow(
    'Filter name should not be less than 5 characters',
  );
  await expect(save({ name: 'x'.repeat(251) })).rejects.toThrow(
    'less than or equal to 250 characters',
  );
  await expect(save({ subject: 'events' })).rejects.toThrow('priority cannot be used on events');

  const { id, path, revision } = await save();
  expect(path).toBe(`/filters/${id}?org=${owner.orgId}`);
  const own = await save({ name: 'My own', shared: false });
  await save({ name: 'Dangling', subject: 'events', menu_key: 'dns', query: 'cname' });
  await expect(save({ name: 'URGENT' }, night)).rejects.toMatchObject(refusedWith('duplicate'));
  await owner.call('setUserPermissions', {
    params: { org_id: owner.orgId, uid: night.userId },
    body: grants({ dns: 'restricted' }),
  });
  const namesFor = async (who) =>
    (await who.call('listSavedFilters', { query: {} })).items.map(({ name }) => name);
  expect([await namesFor(day), await namesFor(night)]).toEqual([
    ['Dangling', 'My own', 'Urgent'],
    ['Urgent'],
  ]);
  expect(await outcomeOf(owner.call('getSavedFilter', { params: own }))).toBe('not_found');

  const edit = (who, body) =>
    outcomeOf(who.call('editSavedFilter', { params: { id }, body: { revision, ...body } }));
  expect([
    await edit(night, { name: 'Taken over' }),
    await edit(owner, { query: 'priority:P0,P1' }),
    await edit(day, { query: 'priority:P2' }),
    await edit(day, { query: '(' }),
    await edit(day, { name: 'Pressing' }),
  ]).toEqual(['forbidden', 'ok', 'conflict', 'invalid', 'ok']);
  expect(await night.call('getSavedFilter', { params: { id } })).toMatchObject({
    name: 'Pressing',
    query: 'priority:P0,P1',
  });
  await day.call('deleteSavedFilter', { params: { id } });
  expect(await namesFor(night)).toEqual([]);
});
