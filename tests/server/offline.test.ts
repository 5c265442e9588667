/** The real host against a real server, through a network that can be cut or can lose an answer. */
import { randomBytes, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { diskLocker } from '../../src-main/offline/locker.ts';
import { HostCore } from '../../src-shared/host/core.ts';
import { readPreferences } from '../../src-shared/host/state.ts';
import { HOUR, systemClock } from '../../src-shared/time/clock.ts';
import { OWNER, scratchFolder } from '../support/programs.ts';
import { csv, eventually, startWorkspace } from '../support/server.ts';
import { outcomeOf } from '../support/tenancy.ts';

async function flakyNetwork(target) {
  const network = { isUp: true, losesAnswerTo: () => false };
  const { host } = new URL(target);
  const proxy = http.createServer((request, reply) => {
    if (!network.isUp) return request.socket.destroy();
    const options = { method: request.method, headers: { ...request.headers, host } };
    const onward = http.request(target + request.url, options, (answer) => {
      if (!network.losesAnswerTo(request))
        return answer.pipe(reply.writeHead(answer.statusCode, answer.headers));
      network.losesAnswerTo = () => false;
      network.cut();
    });
    reply.on('close', () => onward.destroy());
    request.pipe(onward.on('error', () => reply.destroy()));
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  network.url = `http://127.0.0.1:${proxy.address().port}`;
  network.cut = () => {
    network.isUp = false;
    proxy.closeAllConnections();
  };
  onTestFinished(() => proxy.close().closeAllConnections());
  return network;
}

/** A computer whose disk and keychain outlive the app. */
async function workstation({ hasKeychain = true } = {}) {
  const workspace = await startWorkspace();
  const network = await flakyNetwork(workspace.url);
  const root = scratchFolder();
  const key = Promise.resolve(hasKeychain ? randomBytes(32) : null);
  const computer = { credentials: null, skew: 0, core: null };
  async function quit() {
    await computer.core?.close();
    computer.core?.disconnect();
  }
  onTestFinished(() => quit().then(() => fs.rmSync(root, { recursive: true })));
  async function launch() {
    await quit();
    const core = new HostCore({
      host: 'desktop',
      clock: { ...systemClock, now: () => Date.now() + computer.skew },
      downloads: [],
      preferences: readPreferences({}),
      vaultFor: () => ({
        load: async () => computer.credentials,
        save: async (it) => void (computer.credentials = it),
        clear: async () => void (computer.credentials = null),
      }),
      lockerFor: (owner, report) => diskLocker({ root, owner, key, report }),
      newKey: randomUUID,
      stretch: async (password, salt) => password + salt,
      publish() {},
      alert() {},
    });
    computer.core = core;
    core.update({ team_url: network.url });
    await core.connect({ url: network.url, setupSecret: null });
    return core;
  }
  const files = () =>
    fs
      .readdirSync(root, { recursive: true, withFileTypes: true })
      .filter((it) => it.isFile())
      .map(({ parentPath, name }) => ({
        name,
        text: fs.readFileSync(path.join(parentPath, name), 'latin1'),
      }));
  return { ...workspace, network, computer, launch, files };
}

const about = ({ org_id, incident_id }) => ({ org_id, subject_id: incident_id, label: 'INC' });
const editing = (incident, change) => ({
  ...about(incident),
  kind: 'edit',
  body: { revision: incident.revision, ...change },
});
const commenting = (incident, comment) => ({
  ...about(incident),
  kind: 'comment',
  subject_kind: 'incident',
  body: { comment },
});

test('a restored session hears of changes before its windows may fetch anything', async () => {
  const { launch } = await workstation();
  await (await launch()).handlers.signIn(OWNER);
  expect((await launch()).state).toMatchObject({ server: { phase: 'ready' }, live: true });
});

test('changes made offline outlive the app, and are applied once and in order, or shown as conflicts', async () => {
  const { owner, addMember, network, launch } = await workstation();
  const colleague = await addMember('org-user', 'Ann');
  await owner.import(csv({ host: 'a.example' }, { host: 'b.example' }, { host: 'c.example' }));
  const [first, second, third] = await owner.incidents();
  let core = await launch();
  await core.handlers.signIn(OWNER);
  expect(await core.handlers.submit(editing(third, { priority: 2 }))).toBe('saved');
  expect(await outcomeOf(core.handlers.submit(editing(third, { assignee: 'nobody' })))).toBe(
    'invalid',
  );

  network.cut();
  for (const write of [
    editing(first, { status: 'acknowledged' }),
    commenting(first, 'Written on the train'),
    editing(first, { status: 'in-progress' }),
    editing(second, { priority: 0 }),
    editing(second, { assignee: owner.userId }),
    commenting(third, 'Too late, but not lost'),
  ])
    expect(await core.handlers.submit(write)).toBe('waiting');
  await colleague.edit(first, { priority: 2 });
  await colleague.edit(second, { priority: 2 });
  const closed = await colleague.edit({ ...third, revision: 2 }, { status: 'resolved' });
  await colleague.edit(closed, { archived: true });

  // Twice the server applies a change and the app is restarted without having heard so.
  for (const [method, left] of [
    ['PATCH', 6],
    ['POST', 5],
  ]) {
    network.losesAnswerTo = (request) =>
      request.method === method && request.url.includes(first.incident_id);
    network.isUp = true;
    core.wake();
    await eventually(() => expect(network.isUp).toBe(false));
    core = await launch();
    await eventually(() => expect(core.state.unsent).toHaveLength(left));
  }
  network.isUp = true;
  core.wake();
  await eventually(() =>
    expect(core.state.unsent.map((it) => it.problem?.code)).toEqual(['conflict', 'wrong_state']),
  );
  const history = async (incident) =>
    (await owner.activity(incident))
      .map((it) => it.comment ?? it.details.new)
      .toReversed()
      .slice(1);
  expect(await history(first)).toEqual([
    'P2',
    'Acknowledged',
    'Written on the train',
    'In progress',
  ]);
  expect(await history(second)).toEqual(['P2', 'Day Shift']);
  const [conflict, refused] = core.state.unsent;
  expect(conflict.problem.conflicts).toEqual([{ field: 'priority', yours: 'P0', theirs: 'P2' }]);
  expect(refused.write.body.comment).toBe('Too late, but not lost');

  // Insisting replaces the value that was shown, and not one that came after it.
  await colleague.edit({ ...second, revision: conflict.their_revision }, { priority: 1 });
  core.handlers.insistOnUnsent(conflict);
  await eventually(() => expect(core.state.unsent[1].problem?.conflicts[0].theirs).toBe('P1'));
  core.handlers.insistOnUnsent(conflict);
  await eventually(() => expect(core.state.unsent).toHaveLength(1));
  expect((await history(second)).slice(2)).toEqual(['P1', 'P0']);
});

test('what was loaded stays readable to its user alone, behind the lock, until they log out', async () => {
  const { owner, network, computer, launch, files } = await workstation();
  await owner.import(csv({ title: 'A telling title' }));
  const [incident] = await owner.incidents();
  const list = { name: 'listIncidents', org_id: owner.orgId, input: { body: {} } };
  const members = { name: 'listAssets', org_id: owner.orgId, input: { query: {} } };
  let core = await launch();
  await core.handlers.signIn(OWNER);
  await eventually(() => expect(computer.credentials.verifier).toBeDefined());
  const online = await core.handlers.read(list);
  await core.handlers.read(members);
  await core.handlers.setDraft({ key: 'one', text: 'A telling draft' });
  network.cut();
  await core.handlers.submit(commenting(incident, 'A telling comment'));

  await core.close();
  computer.skew = HOUR;
  core = await launch();
  expect([core.state.server.phase, core.state.session.phase]).toEqual(['ready', 'locked']);
  expect(await outcomeOf((async () => core.handlers.read(list))())).toBe('unreachable');
  await core.handlers.unlock(OWNER);
  const offline = await core.handlers.read(list);
  expect([online.loaded_at, offline.value]).toEqual([null, online.value]);
  expect(offline.loaded_at).toBeLessThanOrEqual(Date.now());
  expect(await outcomeOf(core.handlers.read(members))).toBe('unreachable');
  expect(files().map(({ name }) => name)).toEqual(
    expect.arrayContaining(['cache', 'drafts', 'outbox']),
  );
  expect(
    files()
      .map(({ text }) => text)
      .join(),
  ).not.toContain('telling');

  await core.handlers.signOut();
  expect(core.state.unsent).toEqual([]);
  core = await launch();
  expect(core.state.server.phase).toBe('failed');
  expect(
    files()
      .map(({ name }) => name)
      .sort(),
  ).toEqual(['drafts', 'outbox']);

  network.isUp = true;
  core = await launch();
  await core.handlers.signIn(OWNER);
  expect(await core.handlers.getDrafts()).toEqual([['one', 'A telling draft']]);
  await eventually(async () =>
    expect((await owner.activity(incident))[0].comment).toBe('A telling comment'),
  );
});

test('with no keychain nothing is written, and a draft still outlives a sign-in', async () => {
  const { launch, files } = await workstation({ hasKeychain: false });
  const core = await launch();
  await core.handlers.signIn(OWNER);
  await core.handlers.setDraft({ key: 'one', text: 'Half a thought' });
  await core.handlers.signOut();
  await core.handlers.signIn(OWNER);
  expect(await core.handlers.getDrafts()).toEqual([['one', 'Half a thought']]);
  expect([core.state.keeps_work, files()]).toEqual([false, []]);
});
