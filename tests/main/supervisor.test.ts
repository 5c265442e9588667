import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Supervisor } from '../../src-main/server/supervisor.ts';
import { manualClock } from '../support/clock.ts';
import { isRunning, ROOT, scratchFolder, serve } from '../support/programs.ts';

/** Supervises the real server, or a script with the given text. */
function supervise(source) {
  const folder = scratchFolder();
  vi.stubEnv('PICKET_DATA', folder);
  const script = source
    ? path.join(folder, 'server.cjs')
    : path.join(ROOT, 'scripts', 'picket.mjs');
  if (source) fs.writeFileSync(script, source);
  const clock = manualClock();
  const states = [];
  const supervisor = new Supervisor({ node: process.execPath, script }, clock, (state) =>
    states.push(state),
  );
  onTestFinished(async () => {
    await supervisor.stop();
    vi.unstubAllEnvs();
    fs.rmSync(folder, { recursive: true });
  });
  return {
    folder,
    clock,
    states,
    supervisor,
    owner: () => JSON.parse(fs.readFileSync(path.join(folder, 'picket.owner.json'), 'utf8')),
    reaches: (...phases) =>
      vi.waitFor(() => expect(states.map(({ phase }) => phase)).toEqual(phases), 30_000),
  };
}

test('the server is restarted after a crash, and is gone after a stop', async () => {
  const { supervisor, reaches, owner, states } = supervise();
  await supervisor.start();
  await reaches('starting', 'ready');
  process.kill(owner().pid, 'SIGKILL');
  await reaches('starting', 'ready', 'starting', 'ready');
  const { pid, url } = owner();
  expect(states.at(-1).url).toBe(url);
  await supervisor.stop();
  expect(isRunning(pid)).toBe(false);
});

test('the app goes through a command that owns the workspace, and takes over from it', async () => {
  const { supervisor, reaches, folder, states, owner } = supervise();
  const command = await serve(['--data', folder]);
  await supervisor.start();
  await reaches('starting', 'ready');
  expect(states[1].url).toBe(command.url);
  await command.stop('SIGKILL');
  await reaches('starting', 'ready', 'ready');
  expect(owner().pid).not.toBe(command.child.pid);
});

test('a workspace that cannot be opened fails with the cause', async () => {
  const { supervisor, reaches, folder, states } = supervise();
  fs.writeFileSync(path.join(folder, 'picket.db'), 'This is no database. '.repeat(100));
  await supervisor.start();
  await reaches('starting', 'failed');
  expect(states[1].message).toContain('picket.db is damaged');
});

test('a server that keeps crashing is given up', async () => {
  const { supervisor, reaches, states } = supervise('process.exit(7)');
  await supervisor.start();
  await reaches('starting', 'starting', 'starting', 'failed');
  expect(states[3].message).toContain('status 7');
});

test('a server that never says it is ready fails at the deadline', async () => {
  const { supervisor, reaches, clock } = supervise("process.on('disconnect', () => {})");
  await supervisor.start();
  clock.advance(29_999);
  await reaches('starting');
  clock.advance(1);
  await reaches('starting', 'failed');
});
