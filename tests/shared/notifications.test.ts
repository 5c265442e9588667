import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { NotificationWatch } from '../../src-shared/notifications/watch.ts';
import { MINUTE, SECOND } from '../../src-shared/time/clock.ts';
import { manualClock } from '../support/clock.ts';

const p0 = (id, total = 1) => ({
  id,
  total,
  kind: 'p0',
  org_name: `Bank ${id}`,
  headline: `${total} new`,
  is_read: false,
});

test('each notification is shown once, a growing flood seldom, and many at once as one', async () => {
  const clock = manualClock();
  const seen = { items: [], titles: [], unread: 0, looks: 0 };
  const watch = new NotificationWatch({
    clock,
    api: async () => ((seen.looks += 1), { items: seen.items }),
    onUnread: (total) => (seen.unread = total),
    onAlert: ({ title }) => seen.titles.push(title),
  });
  async function after(wait, ...items) {
    Object.assign(seen, { items, titles: [] });
    clock.advance(wait);
    await setImmediate();
    watch.refresh();
    await setImmediate();
    return seen.titles;
  }

  expect([await after(0, p0('old')), seen.unread]).toEqual([[], 1]);
  expect(await after(SECOND, p0('old'), p0('A', 500))).toEqual(['Bank A · 500 new']);
  expect(await after(SECOND, p0('A', 5000))).toEqual([]);
  expect(await after(5 * MINUTE, p0('A', 9000))).toEqual(['Bank A · 9000 new']);
  expect(await after(SECOND, ...['B', 'C', 'D', 'E'].map((id) => p0(id)))).toEqual([
    '4 new notifications',
  ]);

  const before = seen.looks;
  for (let announced = 0; announced < 100; announced += 1) watch.refresh();
  clock.advance(SECOND);
  await setImmediate();
  expect(seen.looks).toBe(before + 1);
});
