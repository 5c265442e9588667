import { expect, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../src-shared/time/clock.ts';
import { expectRefusal, startAccounts } from '../support/accounts.ts';
import { clientOf, csv, runJobs, startWorkspace } from '../support/server.ts';

async function tokenOf(url, client, body) {
  const { id, token } = await client.call('createApiToken', {
    body: { name: 'Nightly', org: client.orgId, rights: { incidents: 'read' }, ...body },
  });
  return { ...clientOf(url, token), id };
}

test("a token has only the rights and modules that it was given, and never more than its maker's", async () => {
  const { url, owner, addMember, addStranger, world } = await startWorkspace();
  await owner.import(csv({ module: 'ssl' }, { module: 'dns' }));
  const reader = await tokenOf(url, owner, { rights: { incidents: 'read', ssl: 'read' } });
  const incidents = await reader.incidents();
  expect(incidents).toHaveLength(1);
  await expectRefusal(reader.edit(incidents[0], { priority: 0 }), 'read_only');
  await expectRefusal(reader.events(), 'no_page_access');
  await expectRefusal(tokenOf(url, reader, { org: owner.orgId }), 'forbidden');
  const importer = await tokenOf(url, owner, { rights: { imports: 'write' } });
  expect(await importer.import(csv({ module: 'ports' }))).toMatchObject({
    state: 'done',
    created: 1,
  });

  const stranger = await addStranger();
  await expectRefusal(
    reader.call('listIncidents', { body: {} }, { orgId: stranger.orgId }),
    'no_org_access',
  );
  await expectRefusal(tokenOf(url, stranger, { org: owner.orgId }), 'no_org_access');
  await expectRefusal(tokenOf(url, owner, { org: stranger.orgId }), 'forbidden');
  await expectRefusal(
    tokenOf(url, await addMember('audit'), { rights: { incidents: 'write' } }),
    'read_only',
  );
  const stored = await world.db.read
    .selectFrom('tokens')
    .innerJoin('sessions', 'id', 'session_id')
    .selectAll()
    .execute();
  expect(JSON.stringify(stored)).not.toContain(reader.token);
});

test('a token shows its last use and its expiry, and its owner or an admin revokes it', async () => {
  const { url, owner, addMember, addStranger, clock } = await startWorkspace({ jobs: false });
  const analyst = await addMember('org-user');
  const script = await tokenOf(url, analyst, { expires_in_days: 31 });
  const shown = async () =>
    (await analyst.call('listApiTokens', { query: {} })).items.find((it) => it.id === script.id);
  expect(await shown()).toMatchObject({
    state: 'active',
    last_used_at: null,
    rights: { incidents: 'read' },
  });
  clock.sleep(DAY);
  await script.incidents();
  expect(await shown()).toMatchObject({
    state: 'expires_soon',
    days_left: 30,
    last_used_at: new Date(clock.now()).toISOString(),
  });
  clock.sleep(30 * DAY - HOUR);
  expect((await shown()).state).toBe('expires_today');
  await script.incidents();
  clock.sleep(HOUR);
  expect((await shown()).state).toBe('expired');
  await expectRefusal(script.incidents(), 'unauthenticated', {
    message: expect.stringContaining('Token expired'),
  });

  const lasting = await tokenOf(url, analyst, { expires_in_days: null });
  const stream = await lasting.send('streamChanges', {});
  const stranger = await addStranger();
  const revoke = (admin) =>
    admin.call('revokeOrganisationToken', { params: { org_id: admin.orgId, id: lasting.id } });
  await expectRefusal(revoke(stranger), 'not_found');
  await expectRefusal(owner.call('revokeApiToken', { params: { id: lasting.id } }), 'not_found');
  await analyst.call('revokeApiToken', { params: { id: script.id } });
  const all = await owner.call('listOrganisationTokens', {
    params: { org_id: owner.orgId },
    query: {},
  });
  expect(all.items.map((it) => it.id)).toEqual([lasting.id]);
  await revoke(owner);
  await stream.text();
  await expectRefusal(lasting.incidents(), 'unauthenticated');
});

test('a user sees their own sessions and ends one; longer times revive none', async () => {
  const { person, signIn, owner, clock, refresh } = await startAccounts();
  const analyst = await person('analyst');
  const laptop = await signIn(analyst.email);
  const { items } = await analyst.call('listSessions', {});
  expect(items.map((it) => it.is_current)).toEqual([false, true]);
  await expectRefusal(owner.call('endSession', { params: { id: items[0].id } }), 'not_found');
  await analyst.call('endSession', { params: { id: items[0].id } });
  await expectRefusal(laptop.call('getSession', {}), 'unauthenticated');

  const set = (body) => owner.call('setSessionPolicy', { body });
  await set({ session_management: true, inactivity_interval: 30, refresh_threshold: 90_000 });
  expect((await analyst.call('getSession', {})).session).toMatchObject({
    extended_session: true,
    session_management_version: 2,
    refresh_threshold: 90_000,
  });
  clock.sleep(40 * MINUTE);
  await set({ inactivity_interval: 600 });
  await expectRefusal(refresh(analyst), 'session_timeout');
});

test('after a time-out the watch token counts new P0s that the user may read, and does nothing else', async () => {
  const accounts = await startAccounts();
  const { person, signIn, owner, boss, visitor, clock, url, world } = accounts;
  runJobs(world);
  await boss.import(csv({ magnitude: 'high', host: 'before.example' }));
  const analyst = await person('analyst');
  const counted = async ({ grant: { watch_token } }) =>
    (await visitor.call('countNewP0s', { body: { watch_token } })).count;
  await analyst.call('signOut', { body: { timed_out: true } });
  await expectRefusal(analyst.call('getSession', {}), 'session_timeout');
  await expectRefusal(accounts.refresh(analyst), 'session_timeout');

  clock.sleep(MINUTE);
  await owner.import(csv({ magnitude: 'high' }));
  await boss.import(
    csv(
      { magnitude: 'high', module: 'ssl' },
      { magnitude: 'high', module: 'dns' },
      { magnitude: 'low' },
    ),
  );
  expect(await counted(analyst)).toBe(2);
  await accounts.edit((sql) => sql.updateTable('organisations').set({ modules: '["ssl"]' }));
  expect(await counted(analyst)).toBe(1);
  await expectRefusal(
    clientOf(url, analyst.grant.watch_token).call('getSession', {}),
    'unauthenticated',
  );

  const again = await signIn(analyst.email);
  await again.call('signOut', { body: {} });
  await expectRefusal(counted(again), 'unauthenticated');
  clock.sleep(7 * DAY);
  await expectRefusal(counted(analyst), 'unauthenticated');
});
