import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { readAhead } from '../../src-server/jobs/read-ahead.ts';

function counting(fails = Infinity) {
  const log = [];
  async function* source() {
    try {
      for (let item = 1; item <= 3; item += 1) {
        if (item === fails) throw new Error('Damaged');
        log.push(`made ${item}`);
        yield item;
      }
    } finally {
      log.push('closed');
    }
  }
  const { items, prepareNext } = readAhead(source());
  async function use(item) {
    for (let asked = 0; asked < 2; asked += 1) {
      prepareNext();
      await setImmediate();
    }
    log.push(`used ${item}`);
  }
  return { log, items, use };
}

test('only one item is made ahead, however often that is asked for', async () => {
  const { log, items, use } = counting();
  for await (const item of items) await use(item);
  expect(log).toEqual(['made 1', 'made 2', 'used 1', 'made 3', 'used 2', 'closed', 'used 3']);
});

test('a failure waits for the items before it', async () => {
  const { log, items, use } = counting(2);
  await use((await items.next()).value);
  expect(log).toEqual(['made 1', 'closed', 'used 1']);
  await expect(items.next()).rejects.toThrow('Damaged');
});

test('a caller that gives up closes the source', async () => {
  const { log, items, use } = counting();
  await use((await items.next()).value);
  await items.return();
  expect(log).toEqual(['made 1', 'made 2', 'used 1', 'closed']);
});
