import { expect, test } from 'vitest';
import { csv, refusedWith, startWorkspace } from '../support/server.ts';
import { outcomeOf } from '../support/tenancy.ts';

function inventoryOf({ call }) {
  return {
    add: (name, parent, more) => call('addTag', { body: { name, parent_id: parent?.id, ...more } }),
    edit: ({ id, revision }, change) =>
      call('editTag', { params: { id }, body: { revision, ...change } }),
    move: ({ id }, parent, before) =>
      call('moveTag', { params: { id }, body: { parent_id: parent.id, before_id: before?.id } }),
    remove: ({ id }) => call('deleteTag', { params: { id } }),
    paths: async (query = {}) =>
      (await call('listTags', { query })).tags.map((it) => [...it.parent_path, it.name].join('/')),
  };
}
const ROOT = { id: 'root' };

test('the tree refuses changes to its root, invalid drops and cycles, also of moves made at once', async () => {
  const { owner } = await startWorkspace({ jobs: false });
  const { add, edit, move, remove, paths } = inventoryOf(owner);
  const [a, b] = [await add('a'), await add('b', ROOT, { is_for_dashboard: true })];
  const c = await add('c', a);
  for (const attempt of [
    () => move(ROOT, a),
    () => remove(ROOT),
    () => edit(ROOT, { name: 'x' }),
  ]) {
    await expect(attempt()).rejects.toThrow('Invalid operation for a root tag');
  }
  for (const [parent, before] of [[a], [c], [b, c]])
    await expect(move(a, parent, before)).rejects.toThrow('Invalid drop');
  await expect(add('A', b)).rejects.toMatchObject(refusedWith('duplicate'));
  await expect(add('x,y')).rejects.toMatchObject(refusedWith('invalid'));

  await move(b, ROOT, a);
  expect(await paths()).toEqual(['b', 'a', 'a/c']);
  expect(await paths({ is_for_dashboard: true })).toEqual(['b']);
  const outcomes = await Promise.all([outcomeOf(move(a, b)), outcomeOf(move(b, c))]);
  expect(outcomes.toSorted()).toEqual(['invalid', 'ok']);
  expect(await paths()).toEqual(
    outcomes[0] === 'ok' ? ['b', 'b/a', 'b/a/c'] : ['a', 'a/c', 'a/c/b'],
  );

  await edit(c, { title: 'First' });
  expect(await edit(c, { is_active: false })).toMatchObject({
    title: 'First',
    is_active: false,
    updated_by: 'Day Shift',
  });
  await expect(edit(c, { title: 'Second' })).rejects.toMatchObject(refusedWith('conflict'));

  for (const tag of [a, b]) await move(tag, ROOT);
  await remove(a);
  expect([await paths(), await paths({ is_deleted: true })]).toEqual([['b'], ['a', 'a/c']]);
  let deepest = await add('a');
  for (let depth = 2; depth <= 10; depth += 1) deepest = await add(`level ${depth}`, deepest);
  await expect(add('too deep', deepest)).rejects.toThrow('at most 10');
  await expect(move(b, deepest)).rejects.toThrow('at most 10');
});

test("tags drive filters, an event's choices and the rules' grouping", async () => {
  const { owner } = await startWorkspace();
  const { add, edit } = inventoryOf(owner);
  await owner.import(
    csv({ tags: 'Smishing;tls' }, { host: 'b.example', tags: 'smishing' }, { host: 'c.example' }),
  );
  const loose = async () =>
    (await owner.call('listLooseTags', {})).tags.map(
      (it) => `${it.name.toLowerCase()} ${it.events}`,
    );
  expect(await loose()).toEqual(['smishing 2', 'tls 1']);
  const fraud = await add('fraud', ROOT, { category_type: 'category', is_alert_group_by: true });
  const sms = await owner.call('adoptTag', { body: { name: 'smishing', parent_id: fraud.id } });
  expect([sms.tag_type, await loose()]).toEqual(['adopted', ['tls 1']]);
  expect(await edit(sms, { name: 'sms-fraud' })).toMatchObject({
    es_key: 'sms-fraud',
    old_key: ['smishing'],
  });
  for (const query of ['tag:fraud', 'tag:sms-fraud']) {
    expect([
      (await owner.events({ query })).length,
      (await owner.incidents({ query })).length,
    ]).toEqual([2, 2]);
  }

  const sharing = await add('sharing', ROOT, { value_type: 'single' });
  for (const name of ['red', 'green']) await add(name, sharing);
  await add('retired', await add('old', ROOT, { is_active: false }));
  await add('dns-only', ROOT, { menu_key: 'dns' });
  const [{ id }] = await owner.events({ query: 'host:c.example' });
  const tag = async (name) =>
    (await owner.call('editEvent', { params: { id }, body: { revision: 1, add_tags: [name] } }))
      .tags;
  expect([await tag('RED'), await tag('green'), await tag('smishing')]).toEqual([
    ['red'],
    ['green'],
    ['green', 'sms-fraud'],
  ]);
  await expect(tag('fraud')).rejects.toThrow('is a category');
  await expect(tag('retired')).rejects.toThrow('no longer active');
  await expect(tag('dns-only')).rejects.toThrow('another module');

  await add('vishing', fraud);
  const rule = {
    title: 'All fraud',
    description: 'One incident',
    menu_key: 'dns',
    group_by: ['tag'],
  };
  await owner.call('createRule', {
    body: { ...rule, query: { op: 'in', field: 'tag', values: ['fraud'] } },
  });
  const rows = ['vishing', 'smishing', 'other'].map((tags) => ({
    module: 'dns',
    host: `${tags}.example`,
    tags,
  }));
  await owner.import(csv(...rows));
  expect((await owner.incidents({ menu_key: 'dns' })).map((it) => it.events)).toEqual([2, 1]);
});
