import { expect, test } from 'vitest';
import { VERSION } from '../../src-server/process/package.ts';
import { toInstant } from '../../src-shared/time/clock.ts';
import { clientOf, csv, refusedWith, runJobs, SECRETS, startWorkspace } from '../support/server.ts';

test('the overview counts what is open and visible, and the jobs of a pause are accounted for', async () => {
  const { world, clock, url, owner, addMember } = await startWorkspace({ jobs: false });
  expect(await owner.call('getOverview', {})).toMatchObject({ has_incidents: false, modules: [] });
  const { id } = await owner.startImport(
    csv(
      { title: 'One', magnitude: 'high', module: 'dns' },
      { title: 'Two', magnitude: 'low' },
      { title: 'Three' },
      { title: 'Four' },
    ),
  );
  const unfinished = () => clientOf(url, SECRETS.setup_secret).call('countUnfinishedJobs', {});
  expect(await unfinished()).toEqual({ jobs: 1 });
  const stoppedAt = clock.now();
  await clock.advance(1000);
  runJobs(world);
  await owner.finished(id);
  expect(await unfinished()).toEqual({ jobs: 0 });
  const caughtUp = async (from, to) =>
    (
      await owner.call('listCaughtUpJobs', {
        query: { from_date: toInstant(from), to_date: toInstant(to) },
      })
    ).items;
  expect(await caughtUp(stoppedAt, stoppedAt + 500)).toMatchObject([{ id, state: 'done' }]);
  expect(await caughtUp(stoppedAt + 2000, stoppedAt + 3000)).toEqual([]);
  expect(await caughtUp(stoppedAt - 2000, stoppedAt - 1000)).toEqual([]);

  const [, two, three] = await owner.incidents();
  await owner.edit(two, { assignee: owner.userId });
  await owner.edit(three, { status: 'closed', close_reason: 'resolved' });
  expect(await owner.call('getOverview', {})).toEqual({
    has_incidents: true,
    open: { P0: 1, P1: 1, P2: 1, total: 3 },
    mine: { P0: 0, P1: 0, P2: 1, total: 1 },
    unassigned: { P0: 1, P1: 1, P2: 0, total: 2 },
    modules: [
      { menu_key: 'dns', P0: 1, P1: 0, P2: 0, total: 1 },
      { menu_key: 'web-apps', P0: 0, P1: 1, P2: 1, total: 2 },
    ],
  });

  const urgent = async (who, assignee) =>
    (await who.call('listUrgentIncidents', { query: { assignee } })).incidents.map(
      (it) => it.title,
    );
  expect([await urgent(owner, 'me'), await urgent(owner, 'unassigned')]).toEqual([
    ['Two'],
    ['One', 'Four'],
  ]);

  const analyst = await addMember('org-user');
  const grant = {
    org_id: owner.orgId,
    holder: analyst.userId,
    menu_key: 'dns',
    status: 'restricted',
  };
  await world.db.write('test', ({ sql }) => sql.insertInto('grants').values(grant).execute());
  expect(await urgent(analyst, 'unassigned')).toEqual(['Four']);
  expect(await analyst.call('getOverview', {})).toMatchObject({
    open: { P0: 0, total: 2 },
    mine: { total: 0 },
    modules: [{ menu_key: 'web-apps' }],
  });
});

test("favourites and visits are each user's own, and visits need the flag", async () => {
  const { world, clock, owner, addMember } = await startWorkspace({ jobs: false });
  const auditor = await addMember('audit');
  const visits = async (who) =>
    (await who.call('listPageVisits', {})).pages.map((it) => [it.page, it.visits]);
  for (const page of ['incidents', 'incidents', 'settings/profile']) {
    await clock.advance(1000);
    await auditor.call('recordPageVisit', { body: { page } });
    await auditor.call('markFavourite', { body: { page } });
  }
  await owner.call('forgetPageVisits', {});
  await owner.call('unmarkFavourite', { body: { page: 'incidents' } });
  expect(await visits(auditor)).toEqual([
    ['settings/profile', 1],
    ['incidents', 2],
  ]);
  expect(await auditor.call('listFavourites', {})).toEqual({
    pages: ['incidents', 'settings/profile'],
  });
  expect([await visits(owner), await owner.call('listFavourites', {})]).toEqual([
    [],
    { pages: [] },
  ]);

  await auditor.call('unmarkFavourite', { body: { page: 'incidents' } });
  for (let page = 1; page < 30; page += 1)
    await auditor.call('markFavourite', { body: { page: `page-${page}` } });
  await expect(auditor.call('markFavourite', { body: { page: 'incidents' } })).rejects.toThrow(
    'at most 30',
  );
  await expect(
    auditor.call('recordPageVisit', { body: { page: '/events?q=secret' } }),
  ).rejects.toMatchObject(refusedWith('invalid'));

  await auditor.call('forgetPageVisits', {});
  await world.db.write('test', ({ sql }) =>
    sql.updateTable('organisations').set({ flags: '{"product_analytics":false}' }).execute(),
  );
  expect(await auditor.call('recordPageVisit', { body: { page: 'assets' } })).toEqual({
    recorded: false,
  });
  expect(await world.db.read.selectFrom('page_visits').selectAll().execute()).toEqual([]);

  expect((await auditor.call('listReleaseNotes', { query: {} })).items[0].version).toBe(VERSION);
});
