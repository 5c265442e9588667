import { sql } from 'kysely';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openStore } from '../../src-server/process/open-world.ts';
import { insertRows, updateRows } from '../../src-server/storage/rows.ts';
import { csv, newDatabase, newWorld, startWorkspace } from '../support/server.ts';

const TEXTS = ['NULL', '', null, '{a,b}', ' "quoted" ', 'back\\slash', "it's", 'é😀\n', '$1', '?'];
const byId = (one, other) => (one.id < other.id ? -1 : 1);

async function newTable() {
  const { db } = await newWorld();
  const write = (work) => db.write('samples', (tx) => work(tx.sql));
  const columns = 'id text primary key, word text, same text, whole bigint, part double precision';
  await write((tx) => sql.raw(`create table samples (${columns})`).execute(tx));
  const read = (ids) => {
    const all = db.read.selectFrom('samples').selectAll().orderBy('id');
    return (ids ? all.where('id', 'in', ids) : all).execute();
  };
  return { write, read };
}

const samples = (count, shift = 0) =>
  Array.from({ length: count }, (_, at) => ({
    id: String(at).padStart(5, '0'),
    word: TEXTS[(at + shift) % TEXTS.length],
    same: shift ? null : 'all alike',
    whole: [null, Number.MAX_SAFE_INTEGER, -1 - at][(at + shift) % 3],
    part: [7, null, 0.1, 1e-7][(at + shift) % 4],
  }));

test.for([1, 2, 1203])(
  '%i rows are inserted, changed and replaced as they were given',
  async (count) => {
    const { write, read } = await newTable();
    const [first, second, third] = [0, 1, 2].map((shift) => samples(count, shift));
    await write((tx) => insertRows(tx, 'samples', first));
    expect(await read()).toEqual(first);

    const revised = first.map((before, at) => ({ before, after: second[at] }));
    await write((tx) => updateRows(tx, 'samples', revised));
    await write((tx) => insertRows(tx, 'samples', third, 'skip'));
    expect(await read()).toEqual(second);

    await write((tx) => insertRows(tx, 'samples', third, { replacing: ['id'] }));
    expect(await read()).toEqual(third);
  },
);

test('a long list finds exactly its values, whatever they hold', async () => {
  const { write, read } = await newTable();
  const ids = TEXTS.filter((it) => it !== null).flatMap((it) => [it, `${it}1`, `2${it}`]);
  const rows = [...ids, 'a', 'b', 'null'].map((id) => ({ id }));
  await write((tx) => insertRows(tx, 'samples', rows));
  expect((await read(ids)).toSorted(byId)).toMatchObject(ids.map((id) => ({ id })).toSorted(byId));
});

test("a job's thread hears that people are writing, and its own writes do not count", async () => {
  const database = await newDatabase();
  const { db, log } = await newWorld(database);
  const jobs = await openStore(database, 'jobs', log);
  onTestFinished(() => jobs.close());
  const heard = Promise.withResolvers();
  db.listen({ onChanges: heard.resolve });
  await jobs.write('acme', async (tx) => tx.announce({ org_id: 'acme', kind: 'jobs', id: null }));
  await heard.promise;
  expect(jobs.demand('acme')).toBe('idle');
  await db.write('acme', async () => {});
  await vi.waitFor(() => expect(jobs.demand('acme')).toBe('busy'));
  // Only PostgreSQL lets organisations write side by side.
  expect(jobs.demand('other')).toBe(db.kind === 'postgres' ? 'idle' : 'busy');
});

test('events are counted by the quarter of an hour in which they came', async () => {
  const { owner, world, clock } = await startWorkspace();
  const quarter = 15 * 60_000;
  const since = clock.now() - (clock.now() % quarter) + quarter;
  clock.sleep(since - 1 - clock.now());
  await owner.import(csv({ title: 'Before', module: 'dns' }));
  clock.sleep(1);
  await owner.import(csv({ title: 'At', module: 'dns' }, { title: 'Also', module: 'dns' }));
  const counts = world.db.read.selectFrom('event_arrivals').selectAll().orderBy('since');
  expect(await counts.execute()).toMatchObject([
    { module: 'dns', since: since - quarter, total: 1 },
    { module: 'dns', since, total: 2 },
  ]);
});
