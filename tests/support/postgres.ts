/** Starts a PostgreSQL server for the tests, in a temporary folder and on loopback. */
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdirSync, rmSync } from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { scratchFolder, start } from './programs.ts';

export async function freePort() {
  const server = net.createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** With `keptIn`, its files are in that folder, where the next start finds them. */
export async function startPostgres({ isDurable = false, keptIn } = {}) {
  const folder = keptIn ?? scratchFolder();
  mkdirSync(folder, { recursive: true });
  const program = (name) => path.join(process.env.PICKET_TEST_POSTGRES, name);
  const options = { cwd: folder };
  if (process.getuid?.() === 0) {
    // PostgreSQL refuses to run as root.
    const id = (flag) => Number(execFileSync('id', [flag, 'nobody']).toString());
    Object.assign(options, { uid: id('-u'), gid: id('-g') });
    chownSync(folder, options.uid, options.gid);
  }
  // A locale that sorts unlike SQLite, so that a query which leans on the default order fails.
  const locale = ['--encoding=UTF8', '--locale=C', '--locale-provider=icu', '--icu-locale=en'];
  if (!existsSync(path.join(folder, 'data')))
    execFileSync(
      program('initdb'),
      ['-D', 'data', '-U', 'picket', '-A', 'trust', '--no-sync', ...locale],
      options,
    );
  const port = await freePort();
  const settings = [
    `port=${port}`,
    'listen_addresses=127.0.0.1',
    'unix_socket_directories=',
    `fsync=${isDurable ? 'on' : 'off'}`,
  ];
  let server;
  async function run() {
    const words = ['-D', 'data', ...settings.flatMap((it) => ['-c', it])];
    server = start(program('postgres'), words, {}, options);
    await server.prints('stderr', /ready to accept connections/);
  }
  await run();
  return {
    /** Ends it without a checkpoint, and gives the function that starts it again. */
    crash: () => server.stop('SIGQUIT').then(() => run),
    url: `postgres://picket@127.0.0.1:${port}`,
    async stop() {
      await server.stop('SIGINT');
      if (!keptIn) rmSync(folder, { recursive: true });
    },
  };
}

export default async function setUp(project) {
  const { url, stop } = await startPostgres();
  // Each test's database is a copy of this one, which saves it making the tables.
  const { openPostgres } = await import('../../src-server/storage/postgres-store.ts');
  const { migrate } = await import('../../src-server/storage/migrate.ts');
  const template = await openPostgres(`${url}/template1`, console, 'requests');
  try {
    await migrate(template).finally(() => template.close());
  } catch (error) {
    await stop();
    throw error;
  }
  project.provide('postgres', url);
  return stop;
}
