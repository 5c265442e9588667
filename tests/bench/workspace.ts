/** A real `picket serve` with a workspace of a given size, filled and triaged through its API. */
import fs, { openAsBlob } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createApi } from '../../src-shared/client/api.ts';
import { createHttpSend } from '../../src-shared/client/http.ts';
import { uploadFile } from '../../src-shared/imports/upload.ts';
import { isFinished } from '../../src-shared/jobs/calls.ts';
import { init, serve } from '../support/programs.ts';
import { writeFindings } from './findings.ts';
import { measureIntake } from './intake.ts';

export async function openWorkspace(folder, events, database) {
  const made = path.join(folder, 'bench.json');
  const data = path.join(folder, 'workspace');
  const place = database ? ['--database', database] : ['--data', data];
  const env = database && { PICKET_KEY_FILE: path.join(folder, 'key') };
  const isKept = fs.existsSync(made);
  fs.mkdirSync(folder, { recursive: true });
  if (!isKept) fs.rmSync(data, { recursive: true, force: true });
  const owner = isKept ? JSON.parse(fs.readFileSync(made, 'utf8')) : await init(place, env);
  let server = await serve(place, 0, env);
  const http = createHttpSend(() => server.url);
  const tokens = { access_token: owner.api_token };
  const call = createApi((name, input, options) => http(name, input, { ...options, tokens }));

  async function untilEnded(name, { id }, pause) {
    for (;;) {
      const work = await call(name, { params: { id } });
      if (work.state === 'done') return work;
      if (isFinished(work)) throw new Error(`${name}: ${JSON.stringify(work.problem)}`);
      await sleep(pause);
    }
  }

  /** Gives the import once it has started, with a promise of its end. */
  async function importFile(file) {
    const upload_id = await uploadFile(call, await openAsBlob(file));
    const started = await call('startImport', { body: { upload_id, name: 'findings.csv' } });
    return { ended: untilEnded('getImport', started, 250) };
  }

  async function startImport(count, firstEvent) {
    const file = path.join(folder, 'findings.csv');
    await writeFindings(file, count, firstEvent);
    return importFile(file).finally(() => fs.rmSync(file));
  }
  const file = database ? null : path.join(data, 'picket.db');

  const bulk = async (query, change) =>
    untilEnded(
      'getBulkEdit',
      await call('editIncidents', { body: { filter: { query }, change } }),
      20,
    );

  const incidents = events / 4;
  const between = (from, to) =>
    `id:${Math.floor(incidents * from) + 1}..${Math.floor(incidents * to)}`;
  try {
    if (!isKept) {
      owner.intake = await measureIntake({ call, importFile, file, url: database }, folder, events);
      // Importing a million has a memory target of its own, so the rest starts afresh.
      owner.intake.memory_mb = peakMemory(server);
      await server.stop();
      server = await serve(place, 0, env);
      // As after a long time in use: most of the older incidents are closed, and some are taken.
      await bulk(between(0, 0.3), { status: 'resolved' });
      await bulk(`${between(0.3, 0.7)} -priority:P0`, {
        status: 'closed',
        close_reason: 'informational',
      });
      await bulk(`${between(0.6, 0.9)} priority:P0`, {
        status: 'acknowledged',
        assignee: owner.user_id,
      });
      fs.writeFileSync(made, JSON.stringify(owner));
    }
  } catch (error) {
    await server.stop();
    throw error;
  }
  return {
    ...owner,
    get server() {
      return server;
    },
    async restart() {
      await server.stop();
      server = await serve(place, 0, env);
    },
    data,
    database,
    call,
    startImport,
    bulk,
    incidents,
    file,
  };
}

/** The most memory that a process has held, in megabytes. Null where the system does not say. */
export function peakMemory({ child }) {
  const status = `/proc/${child.pid}/status`;
  if (!fs.existsSync(status)) return null;
  return Math.round(Number(/VmHWM:\s*(\d+)/.exec(fs.readFileSync(status, 'utf8'))[1]) / 1024);
}
