import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import net from 'node:net';
import path from 'node:path';
import Database from 'better-sqlite3';
import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { openStore } from '../../src-server/process/open-world.ts';
import { explain } from '../../src-server/storage/faults.ts';
import { migrate } from '../../src-server/storage/migrate.ts';
import { MIGRATIONS } from '../../src-server/storage/migrations/list.ts';
import { ROOT } from '../support/programs.ts';
import { csv, newWorld, refusedWith, startWorkspace } from '../support/server.ts';

const NOTES = {
  name: 'notes',
  statements: 'create table notes (body text);\ninsert into notes values (null);',
};
const tablesOf = async (db) => (await db.read.introspection.getTables()).map(({ name }) => name);

test('an upgrade makes a backup first, and keeps the data', async () => {
  const { owner, world } = await startWorkspace();
  await owner.import(csv({ title: 'Kept' }));
  const backup = await migrate(world.db, { migrations: [...MIGRATIONS, NOTES] });
  expect(await owner.incidents()).toMatchObject([{ title: 'Kept' }]);
  expect(await tablesOf(world.db)).toContain('notes');

  async function readBackup(table) {
    if (world.db.kind === 'postgres')
      return world.db.read
        .withSchema(backup.split(' ').at(-1))
        .selectFrom(table)
        .selectAll()
        .execute();
    const copy = new Database(backup, { readonly: true });
    try {
      return copy.prepare(`select * from ${table}`).all();
    } finally {
      copy.close();
    }
  }
  expect(await readBackup('incidents')).toMatchObject([{ title: 'Kept' }]);
  expect(await readBackup('migrations')).toHaveLength(MIGRATIONS.length);
});

test('an upgrade that fails leaves nothing of itself', async () => {
  const { db } = await newWorld();
  const migrations = [...MIGRATIONS, NOTES, { name: 'broken', statements: 'not sql;' }];
  await expect(migrate(db, { migrations })).rejects.toThrow('(broken) failed and was undone');
  expect(await tablesOf(db)).not.toContain('notes');
  expect(await migrate(db)).toBeNull();
});

test('a database from a newer build is refused', async () => {
  const { db } = await newWorld();
  await migrate(db, { migrations: [...MIGRATIONS, NOTES] });
  await expect(migrate(db)).rejects.toThrow('written by a newer Picket');
});

test('a write outside a transaction is refused, and one that fails announces nothing', async () => {
  const { world } = await startWorkspace({ jobs: false });
  await expect(world.db.read.deleteFrom('tokens').execute()).rejects.toThrow(/read-?only/);
  const { promise: first, resolve } = Promise.withResolvers();
  world.db.listen({ onChanges: (changes) => changes[0].org_id === 'org' && resolve(changes) });
  const announce = (id, fails) =>
    world.db.write('test', async (tx) => {
      tx.announce({ org_id: 'org', kind: 'assets', id });
      if (fails) throw new Error('Rolled back');
    });
  await expect(announce('lost', true)).rejects.toThrow('Rolled back');
  await announce('kept', false);
  expect(await first).toMatchObject([{ id: 'kept' }]);
});

test('a database that is away is named as such, however it is reached', async () => {
  const [noSocket] = await once(net.connect(path.join(ROOT, 'no-such-socket')), 'error');
  const noFile = await readFile(path.join(ROOT, 'no-such-file')).catch((error) => error);
  expect([explain(noSocket), explain(noFile)]).toMatchObject([refusedWith('unreachable'), null]);
});

test('a full SQLite disk is named, loses nothing, and is recovered from', async ({ skip }) => {
  const { owner, world } = await startWorkspace();
  skip(world.db.kind !== 'sqlite', 'Only SQLite can be given a size limit');
  await owner.import(csv({}));
  const limitPages = (pages) =>
    world.db.write('test', (tx) => sql.raw(`pragma max_page_count = ${pages}`).execute(tx.sql));
  const big = csv({ title: 'Big', description: 'x'.repeat(100_000) });
  await limitPages(1);
  await expect(owner.import(big)).rejects.toMatchObject({
    status: 507,
    ...refusedWith('disk_full'),
  });
  await limitPages(1_000_000);
  expect(await owner.import(big)).toMatchObject({ created: 1 });
  expect(await owner.incidents()).toHaveLength(2);
});

test("a job's write has PostgreSQL sample a table that has multiplied, and no other", async ({
  skip,
}) => {
  const { owner, world, database } = await startWorkspace();
  skip(world.db.kind !== 'postgres');
  await owner.import(csv(...Array.from({ length: 5000 }, (_, at) => ({ location: `/${at}` }))));
  const ofJobs = await openStore(database, 'jobs', world.log);
  await ofJobs.write('test', async () => {}).finally(() => ofJobs.close());
  const { rows } = await sql`select relname, reltuples > 0 as is_sampled from pg_class
    where oid in ('events'::regclass, 'incidents'::regclass) order by relname`.execute(
    world.db.read,
  );
  expect(rows).toEqual([
    { relname: 'events', is_sampled: true },
    { relname: 'incidents', is_sampled: false },
  ]);
});
