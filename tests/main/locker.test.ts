import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { diskLocker } from '../../src-main/offline/locker.ts';
import { MOST_CACHED_CHARACTERS, ReadCache } from '../../src-shared/offline/cache.ts';
import { DAY } from '../../src-shared/time/clock.ts';
import { manualClock } from '../support/clock.ts';
import { scratchFolder } from '../support/programs.ts';

function disk() {
  const root = scratchFolder();
  onTestFinished(() => fs.rmSync(root, { recursive: true }));
  const secret = randomBytes(32);
  const lockerOf = (owner, key = secret) =>
    diskLocker({ root, owner, key: Promise.resolve(key), report() {} });
  return { root, lockerOf };
}

test('a file opens only with its key, for its owner and under its name', async () => {
  const { root, lockerOf } = disk();
  await lockerOf('server ann').write('outbox', 'Ünsent');
  const [anns] = fs.readdirSync(root);
  await lockerOf('server bob').write('drafts', 'His own');
  const bobs = fs.readdirSync(root).find((name) => name !== anns);
  for (const copy of [path.join(bobs, 'outbox'), path.join(anns, 'drafts')])
    fs.copyFileSync(path.join(root, anns, 'outbox'), path.join(root, copy));
  // While the keychain is locked, the file is neither read nor replaced.
  await lockerOf('server ann', null).write('outbox', null);
  expect([
    await lockerOf('server ann').read('outbox'),
    await lockerOf('server ann', randomBytes(32)).read('outbox'),
    await lockerOf('server ann').read('drafts'),
    await lockerOf('server bob').read('outbox'),
  ]).toEqual(['Ünsent', null, null, null]);
});

test('the cache keeps within its size and age, and keeps what a window needs to open', async () => {
  const locker = disk().lockerOf('server ann');
  const clock = manualClock();
  const cache = new ReadCache(clock, locker);
  cache.put('getSession  {}', 'session');
  for (let page = 0; page < 100; page += 1) cache.put(`listIncidents ${page}`, 'x'.repeat(100_000));
  await cache.flush();
  expect((await locker.read('cache')).length).toBeLessThan(MOST_CACHED_CHARACTERS);
  const later = new ReadCache(clock, locker);
  const held = () =>
    Promise.all(
      ['getSession  {}', 'listIncidents 0', 'listIncidents 99'].map(async (key) =>
        Boolean(await later.get(key)),
      ),
    );
  expect(await held()).toEqual([true, false, true]);
  clock.sleep(15 * DAY);
  expect(await held()).toEqual([false, false, false]);
});
