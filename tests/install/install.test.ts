import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { fixture, OWNER, ROOT, scratchFolder, start } from '../support/programs.ts';
import { clientOf, eventually } from '../support/server.ts';

/** The user's own shell: with the Node that started npm, which may be 20, and none of npm's settings. */
const SHELL = {
  ...Object.fromEntries(
    Object.keys(process.env)
      .filter((key) => /^(npm_|NODE_ENV)/.test(key))
      .map((key) => [key, undefined]),
  ),
  PATH: `${path.dirname(process.env.npm_node_execpath ?? process.execPath)}${path.delimiter}${process.env.PATH}`,
  PICKET_PASSWORD: OWNER.password,
};

function scratch() {
  const folder = scratchFolder();
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  return folder;
}

async function run(program, words, cwd) {
  const { status, stdout, stderr } = await start(program, words, SHELL, { cwd }).ended;
  expect(status, stderr).toBe(0);
  return stdout;
}

async function installAndUse(source, flags = []) {
  const prefix = scratch();
  await run('npm', ['install', '--global', '--prefix', prefix, ...flags, source], prefix);
  const picket = path.join(prefix, 'bin', 'picket');
  const place = ['--data', path.join(prefix, 'workspace')];
  const { api_token } = JSON.parse(
    await run(picket, ['init', '--org', 'Acme', '--email', OWNER.email, ...place], prefix),
  );
  const counts = JSON.parse(
    await run(picket, ['import', fixture('nmap.xml'), '--json', ...place], prefix),
  );

  const server = start(picket, ['serve', '--port', '0', ...place], SHELL, { cwd: prefix });
  onTestFinished(() => server.stop());
  const [url] = await server.prints('stdout', /http:\S+(?=\n)/);
  const [script] = /\/static\/\S+\.js/.exec(await (await fetch(url)).text());
  const client = clientOf(url, api_token);
  for (const format of ['pdf', 'xlsx']) {
    const params = await client.call('requestReport', {
      body: { name: 'Report', type: 'incidents', format },
    });
    await eventually(async () =>
      expect((await client.send('downloadReport', { params })).status).toBe(200),
    );
  }
  const scriptStatus = (await fetch(url + script)).status;

  // Even a launcher that is killed outright leaves no server behind.
  await server.stop('SIGKILL');
  await server.ended;
  return { created: counts.created, scriptStatus };
}

test('picket works when installed from a tarball', async () => {
  const folder = scratch();
  await run('npm', ['pack', '--pack-destination', folder], ROOT);
  expect(await installAndUse(path.join(folder, fs.readdirSync(folder)[0]))).toEqual({
    created: 3,
    scriptStatus: 200,
  });
});

test('picket works when installed from the last commit, by a git URL', async () => {
  expect(await installAndUse(`git+${pathToFileURL(ROOT).href}`, ['--install-links'])).toEqual({
    created: 3,
    scriptStatus: 200,
  });
});

test.runIf(process.platform === 'linux')(
  'with no display, npm start serves the app to a browser',
  async () => {
    const env = { ...SHELL, DISPLAY: '', WAYLAND_DISPLAY: '', PICKET_DATA: scratch() };
    const npm = start('npm', ['start'], env, { cwd: ROOT, detached: true });
    onTestFinished(async () => {
      // As Ctrl+C does: to npm and all that it started.
      process.kill(-npm.child.pid, 'SIGINT');
      await npm.ended;
    });
    const [link] = await npm.prints(
      'stderr',
      /(?<=There is no display[^]*)http\S+#setup=\S+(?=\n)/,
    );
    expect(await (await fetch(link)).text()).toContain('<div id="root"');
  },
);
