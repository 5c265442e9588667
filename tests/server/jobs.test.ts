import { expect, test } from 'vitest';
import { enqueueJob } from '../../src-server/jobs/queue.ts';
import { sweep } from '../../src-server/jobs/sweep.ts';
import { runCommand } from '../../src-server/storage/command.ts';
import { WORKSPACE_SCOPE } from '../../src-server/workspace/settings.ts';
import { uploadFile } from '../../src-shared/imports/upload.ts';
import { DAY, MINUTE } from '../../src-shared/time/clock.ts';
import { csv, eventually, refusedWith, runJobs, startWorkspace } from '../support/server.ts';

const FILE = csv(
  ...Array.from({ length: 1000 }, (_, index) => ({ host: `h${index % 300}.example`, port: index })),
);
const WHOLE = { state: 'done', read: 1000, created: 1000, duplicate: 0, incidents: 300 };

/** Runs jobs until the import has stored its first batch, and holds them there. */
async function heldMidway(world) {
  const { promise: released, resolve: release } = Promise.withResolvers();
  const { promise: reached, resolve: reach } = Promise.withResolvers();
  const write = async (scope, work) => {
    const stored = await world.db.read.selectFrom('imports').select('read').executeTakeFirst();
    // The runner also sweeps the workspace, at a moment of its own.
    if (scope !== WORKSPACE_SCOPE && stored?.read > 0) await (reach() ?? released);
    return world.db.write(scope, work);
  };
  const runner = runJobs({ ...world, db: { ...world.db, write } });
  await reached;
  return { runner, release };
}

test('a job whose runner has gone silent is taken over, and takes effect once', async () => {
  const { owner, world, clock } = await startWorkspace({ jobs: false });
  const { id } = await owner.startImport(FILE);
  // pg-boss goes by real time and real heartbeats, so its takeover is tested with real processes.
  const byLease = { ...world, db: { ...world.db, boss: null } };
  const silent = await heldMidway(byLease);
  clock.sleep(2 * MINUTE);
  runJobs(byLease);
  expect(await owner.finished(id)).toMatchObject(WHOLE);
  silent.release();
  await silent.runner.stop();
  expect(await owner.finished(id)).toMatchObject(WHOLE);
});

test('a job that is stopped with its server carries on at the next start', async () => {
  const { owner, world } = await startWorkspace({ jobs: false });
  const { id } = await owner.startImport(FILE);
  const { runner, release } = await heldMidway(world);
  await Promise.all([runner.stop(), release()]);
  expect(await owner.call('getImport', { params: { id } })).toMatchObject({
    state: 'queued',
    read: 800,
  });
  runJobs(world);
  expect(await owner.finished(id)).toMatchObject(WHOLE);
});

test('a cancelled job takes no further step, and importing again completes it', async () => {
  const { owner, world } = await startWorkspace({ jobs: false });
  const { id } = await owner.startImport(FILE);
  const { release } = await heldMidway(world);
  expect((await owner.call('listUnfinishedJobs', { query: {} })).items).toMatchObject([
    { id, state: 'running' },
  ]);
  await owner.call('cancelJob', { params: { id } });
  release();
  expect(await owner.import(FILE)).toMatchObject({ created: 600, duplicate: 400 });
  expect(await owner.finished(id)).toMatchObject({ state: 'cancelled', read: 400 });
  await expect(owner.call('cancelJob', { params: { id } })).rejects.toMatchObject(
    refusedWith('wrong_state'),
  );
});

test('a job fails if its owner has lost the right to it', async () => {
  const { owner, world, addMember } = await startWorkspace({ jobs: false });
  const analyst = await addMember('org-user');
  const { id } = await analyst.startImport(FILE);
  await world.db.write('test', ({ sql }) =>
    sql
      .updateTable('memberships')
      .set({ role: 'audit' })
      .where('user_id', '=', analyst.userId)
      .execute(),
  );
  runJobs(world);
  expect(await owner.finished(id)).toMatchObject({
    state: 'failed',
    read: 0,
    problem: { code: 'read_only' },
  });
});

test('pg-boss gets a job only with its transaction, and again if it has lost it', async ({
  skip,
}) => {
  const { owner, world } = await startWorkspace({ jobs: false });
  const { boss } = world.db;
  skip(!boss, 'Only a team has pg-boss');
  const failing = runCommand(world, owner, async (command) => {
    await enqueueJob(command, 'import', 'never');
    throw new Error('Rolled back');
  });
  await expect(failing).rejects.toThrow('Rolled back');
  const first = await owner.startImport(csv({}));
  const second = await owner.startImport(csv({}));
  expect((await boss.findJobs('import')).map(({ id }) => id).sort()).toEqual([first.id, second.id]);

  await boss.deleteJob('import', second.id);
  runJobs(world);
  expect(await owner.finished(second.id)).toMatchObject({ created: 0, duplicate: 1 });
  expect(await boss.getSchedules()).toMatchObject([{ name: 'sweep', cron: '0 * * * *' }]);
});

test('an abandoned upload is swept after a day, and one that waits for its import is not', async () => {
  const { owner, world, clock } = await startWorkspace({ jobs: false });
  const upload_id = await uploadFile(owner.call, new Blob([FILE]));
  const { id } = await owner.startImport(FILE);
  clock.sleep(DAY + MINUTE);
  await sweep(world);
  await eventually(() =>
    expect(owner.call('previewImport', { body: { upload_id } })).rejects.toMatchObject(
      refusedWith('not_found'),
    ),
  );
  runJobs(world);
  expect(await owner.finished(id)).toMatchObject(WHOLE);
});
