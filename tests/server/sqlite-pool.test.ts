import { sql } from 'kysely';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { sqlitePool } from '../../src-server/storage/sqlite-pool.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** A statement's text is the milliseconds that it takes. */
function poolOf(size) {
  const counts = { opened: 0, answered: 0 };
  const run = (text) =>
    new Promise((resolve) => setTimeout(resolve, Number(text), { rows: [], changes: 0 }));
  const pool = sqlitePool(size, () => (counts.opened += 1) && { run, close() {} });
  const ask = (...times) =>
    times.forEach((it) =>
      sql
        .raw(`${it}`)
        .execute(pool)
        .then(() => (counts.answered += 1)),
    );
  return { counts, ask, pool };
}

test('a burst of quick statements shares one connection', async () => {
  const { counts, ask } = poolOf(4);
  ask(...Array.from({ length: 30 }, () => 5));
  await vi.advanceTimersByTimeAsync(200);
  expect(counts).toEqual({ opened: 1, answered: 30 });
});

test('closing waits for the statements that are queued', async () => {
  const { counts, ask, pool } = poolOf(3);
  ask(10, 10, 10);
  await vi.advanceTimersByTimeAsync(1);
  const closed = pool.destroy().then(() => ({ ...counts }));
  await vi.advanceTimersByTimeAsync(100);
  expect((await closed).answered).toBeGreaterThanOrEqual(2);
  expect(counts).toEqual({ opened: 1, answered: 3 });
});

test('slow statements get more connections, up to the limit, and a quick one passes them', async () => {
  const { counts, ask } = poolOf(3);
  ask(1000, 1000, 1, 1000, 1000);
  await vi.advanceTimersByTimeAsync(100);
  expect(counts).toEqual({ opened: 3, answered: 1 });
  await vi.advanceTimersByTimeAsync(2000);
  expect(counts).toEqual({ opened: 3, answered: 5 });
});
