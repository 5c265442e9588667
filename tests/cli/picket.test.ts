import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { startPostgres } from '../support/postgres.ts';
import {
  fixture,
  init,
  OWNER,
  picket,
  scratchFolder,
  serve,
  startPicket,
} from '../support/programs.ts';
import { clientOf, csv, eventually } from '../support/server.ts';

function scratch() {
  const folder = scratchFolder();
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  const write = (name, text) =>
    fs.writeFileSync(path.join(folder, name), text) ?? path.join(folder, name);
  const data = path.join(folder, 'workspace');
  return { data, place: ['--data', data], write };
}

async function served(place) {
  const server = await serve(place);
  onTestFinished(() => server.stop());
  return server;
}

const NUCLEI = fixture('nuclei.jsonl');
const COUNTS = { read: 5, created: 5, duplicate: 0, invalid: 0, failed: 0 };

async function initImportAndServe(place) {
  const made = await init(place);
  expect(Object.keys(made)).toEqual(['org_id', 'user_id', 'api_token']);
  expect(await picket(['import', NUCLEI, '--json', ...place])).toEqual({
    status: 0,
    stdout: `${JSON.stringify(COUNTS)}\n`,
    stderr: '',
  });
  const server = await served(place);
  expect(await clientOf(server.url, made.api_token).incidents()).toHaveLength(3);
  expect(await (await fetch(`${server.url}/incidents`)).text()).toContain('<div id="root"');
  return { ...made, server };
}

test("the browser app's files are served and revalidated, and nothing beside them is", async () => {
  const { url } = await served(scratch().place);
  const [script] = /\/static\/\S+\.js/.exec(await (await fetch(`${url}/events/1`)).text());
  const { status, headers } = await fetch(url + script, { method: 'HEAD' });
  expect([status, headers.get('content-type')]).toEqual([200, expect.stringMatching(/javascript/)]);
  expect(headers.has('x-ratelimit-limit')).toBe(true);
  const again = { cache: 'force-cache', headers: { 'if-none-match': headers.get('etag') } };
  expect((await fetch(url + script, again)).status).toBe(304);
  for (const other of [
    '/static/gone.js',
    '/static/',
    '/static/..%2f..%2fserver/main.js',
    '/static/%',
  ])
    expect((await (await fetch(url + other)).json()).code).toMatch(/not_found|invalid/);
});

test('init, import and serve work on a local workspace, which has one owner at a time', async () => {
  const { place, data } = scratch();
  const { server, api_token } = await initImportAndServe(place);
  expect([
    fs.statSync(data).mode & 0o777,
    fs.statSync(`${data}/picket.owner.json`).mode & 0o777,
  ]).toEqual([0o700, 0o600]);
  expect(await picket(['serve', '--port', '0', ...place])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(server.url),
  });
  await expect(init(place)).rejects.toThrow('already set up');

  const remote = ['import', NUCLEI, '--server', server.url, '--org', 'acme'];
  expect((await picket(remote, { PICKET_TOKEN: api_token })).stdout).toContain(
    '5 read, 0 created, 5 duplicate',
  );
  await clientOf(server.url, api_token).call('createCustomer', { body: { name: 'Northwind' } });
  expect((await picket(['import', NUCLEI, '--org', 'northwind', ...place])).stdout).toContain(
    '5 created',
  );
  expect(await picket(remote, { PICKET_TOKEN: 'wrong' })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('token'),
  });
  expect(await server.stop()).toBe(0);
});

test.runIf(process.env.PICKET_TEST_POSTGRES)('they work on PostgreSQL', async () => {
  const postgres = await startPostgres();
  onTestFinished(postgres.stop);
  vi.stubEnv('XDG_CONFIG_HOME', scratch().data);
  onTestFinished(() => vi.unstubAllEnvs());
  const { server } = await initImportAndServe(['--database', `${postgres.url}/postgres`]);
  expect(await server.stop()).toBe(0);
});

test('the exit status tells done, failed, wrong usage and partly refused apart', async () => {
  const { place, data, write } = scratch();
  expect(await picket(['import', NUCLEI, ...place])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('picket init'),
  });
  expect(
    await picket(['init', '--org', 'A', '--email', OWNER.email, ...place], {
      PICKET_PASSWORD: 'weak',
    }),
  ).toMatchObject({ status: 2, stderr: expect.stringContaining('8 characters') });
  expect(fs.existsSync(data)).toBe(false);
  await init(place);
  const cases = [
    [[write('bad-row.csv', csv({}, { port: 'x' }))], 3, 'line 3: The port "x"'],
    [[write('dates.csv', csv({ seen_at: '03/04/2026' }))], 1, '--date-order'],
    [['missing.xml', NUCLEI], 1, 'missing.xml: There is no such file.'],
    [[NUCLEI, '--org', 'Nobody'], 2, 'You have access to: Acme'],
    [[NUCLEI, '--server', ''], 2, 'It is empty'],
    [[NUCLEI, '--no-such-flag'], 2, 'unknown option'],
  ];
  for (const [words, status, message] of cases) {
    expect(await picket(['import', ...words, ...place])).toMatchObject({
      status,
      stderr: expect.stringContaining(message),
    });
  }
});

test("whoever can open a workspace can set its owner's password", async () => {
  const { place } = scratch();
  await init(place);
  const reset = (...words) =>
    picket(['reset-password', ...words, ...place], { PICKET_PASSWORD: 'New-horse-8' });
  expect(await reset('--reset-2fa')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(`The password of ${OWNER.email} is changed`),
  });
  expect(await reset('--email', 'nobody@acme.example')).toMatchObject({ status: 1, stdout: '' });
});

test('a dry run needs no workspace, and prints the same in any zone', async () => {
  const { place, data } = scratch();
  const run = (TZ) => picket(['import', fixture('events.csv'), '--dry-run', ...place], { TZ });
  const { stdout, status } = await run('Asia/Tokyo');
  expect([status, stdout, fs.existsSync(data)]).toEqual([0, (await run('UTC')).stdout, false]);
  expect(JSON.parse(stdout.split('\n')[0])).toMatchObject({
    kind: 'event',
    module: 'fake-domains',
    host: 'acme-login.test',
    port: null,
    seen_at: '2026-03-14T15:58:00.000Z',
  });
});

test('an import whose server is killed midway ends as an uninterrupted one does', async () => {
  const { place, write } = scratch();
  const { api_token } = await init(place);
  const server = await served(place);
  const rows = Array.from({ length: 20_000 }, (_, index) => ({
    host: `h${index % 5000}.example`,
    location: index,
  }));
  const importing = startPicket(['import', write('big.csv', csv(...rows)), '--json', ...place]);
  const imports = async (url) =>
    (await clientOf(url, api_token).call('listImports', { query: {} })).items;
  await eventually(async () => expect((await imports(server.url))[0].read).toBeGreaterThan(0));
  await server.stop('SIGKILL');

  const { status, stdout } = await importing.ended;
  expect([status, JSON.parse(stdout)]).toEqual([0, { ...COUNTS, read: 20_000, created: 20_000 }]);
  expect(await imports((await served(place)).url)).toMatchObject([{ incidents: 5000 }]);
});

test('an import finishes although nobody reads its output, and leaves a shared folder as it was', async () => {
  const { write } = scratch();
  const files = [1, 2, 3].map((port) => write(`${port}.csv`, csv({ port })));
  const folder = path.dirname(files[0]);
  fs.chmodSync(folder, 0o755);
  await init(['--data', folder]);
  const unread = startPicket(['import', ...files, '--data', folder]);
  unread.child.stdout.destroy();
  expect((await unread.ended).status).toBe(0);
  expect(
    JSON.parse((await picket(['import', ...files, '--json', '--data', folder])).stdout),
  ).toMatchObject({ duplicate: 3 });
  expect([folder, `${folder}/picket.db`].map((it) => fs.statSync(it).mode & 0o777)).toEqual([
    0o755, 0o600,
  ]);
});
