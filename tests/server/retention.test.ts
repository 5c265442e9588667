import { expect, test } from 'vitest';
import { sweep } from '../../src-server/jobs/sweep.ts';
import { DAY } from '../../src-shared/time/clock.ts';
import { csv, startWorkspace } from '../support/server.ts';

const FOR_EVER = { closed_incidents: null, activity: null, files: null };
const PERIODS = { closed_incidents: 30, activity: 100, files: 7 };
const CLOSE = { status: 'closed', close_reason: 'resolved', comment: 'A private closing remark.' };

test('retention is off until it is set, and then deletes only what is overdue there', async () => {
  const { owner, world, clock, addStranger } = await startWorkspace();
  const stranger = await addStranger();
  const many = Array.from({ length: 600 }, (_, location) => ({
    title: 'Old',
    description: 'Text',
    location,
  }));
  const file = csv(...many, { title: 'Open', description: 'Text' }, { title: 'Recent' });
  await owner.import(file);
  await stranger.import(csv({ title: 'Theirs' }));
  const close = async (client, title) =>
    client.edit(
      (await client.incidents()).find((it) => it.title === title),
      CLOSE,
    );
  await close(owner, 'Old');
  await close(stranger, 'Theirs');
  clock.sleep(101 * DAY);
  await close(owner, 'Recent');
  await owner.import(csv({ title: 'New' }));

  const rows = (table) => world.db.read.selectFrom(table).selectAll().execute();
  const titles = async (table) => [...new Set((await rows(table)).map((it) => it.title))].sort();
  await sweep(world);
  expect(await owner.call('getRetention', {})).toEqual(FOR_EVER);
  const overdue = await owner.call('previewRetention', { body: PERIODS });
  expect(overdue).toMatchObject({ incidents: 1, events: 600, files: 1 });
  expect(overdue.activity).toBeGreaterThan(0);
  await expect(owner.call('setRetention', { body: { ...PERIODS, files: 0 } })).rejects.toThrow(
    'from 7',
  );

  await owner.call('setRetention', { body: PERIODS });
  await sweep(world);
  const kept = ['New', 'Open', 'Recent', 'Theirs'];
  expect([await titles('incidents'), await titles('events')]).toEqual([kept, kept]);
  const remaining = await Promise.all(['event_details', 'comments', 'file_chunks'].map(rows));
  expect(remaining.map(({ length }) => length)).toEqual([1, 2, 2]);
  expect(Object.values(await owner.call('previewRetention', { body: PERIODS }))).toEqual([
    0, 0, 0, 0,
  ]);
  const logged = {};
  for (const { action, details } of await rows('activities')) {
    const { subject, count } = JSON.parse(details);
    if (action === 'removed') logged[subject] = (logged[subject] ?? 0) + count;
  }
  expect(logged).toEqual({
    'Closed events': 600,
    'Closed incidents': 1,
    'Activity entries': overdue.activity,
    Files: 1,
  });
  expect(await owner.import(file)).toMatchObject({ state: 'done', read: 602 });
});
