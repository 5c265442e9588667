/** A real `picket serve` on either database, and the means to hurt it. */
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'better-sqlite3';
import pg from 'pg';
import { createApi } from '../../src-shared/client/api.ts';
import { createHttpSend } from '../../src-shared/client/http.ts';
import { uploadFile } from '../../src-shared/imports/upload.ts';
import { isFinished } from '../../src-shared/jobs/calls.ts';
import { startPostgres } from '../support/postgres.ts';
import { init, scratchFolder, serve } from '../support/programs.ts';

export class NotRun extends Error {}

export async function until(what, check, patience = 120_000) {
  const deadline = performance.now() + patience;
  for (;;) {
    const found = await check();
    if (found) return found;
    assert.ok(performance.now() < deadline, `Waited ${patience / 1000} s for ${what}`);
    await sleep(100);
  }
}

/** The problem that a call is refused with. */
export const problemOf = (attempt) =>
  attempt.then(
    () => assert.fail('It was not refused'),
    (error) => error.problem ?? Promise.reject(error),
  );

/** Each row is an incident of its own. */
export const findings = (name, rows) =>
  new Blob([
    'module,title,magnitude,host\n',
    ...Array.from({ length: rows }, (_, at) => `web-apps,${name},high,h${at}.${name}.example\n`),
  ]);

export function residentMegabytes({ child }) {
  const found = /VmRSS:\s*(\d+)/.exec(fs.readFileSync(`/proc/${child.pid}/status`, 'utf8'));
  return Math.round(Number(found?.[1] ?? 0) / 1024);
}

export async function onStage(kind, { env: more = {}, data }, work) {
  if (kind === 'postgres' && !process.env.PICKET_TEST_POSTGRES)
    throw new NotRun('it needs PostgreSQL');
  const folder = scratchFolder();
  const workspace = data ?? path.join(folder, 'workspace');
  const postgres = kind === 'postgres' ? await startPostgres() : null;
  const place = postgres ? ['--database', `${postgres.url}/postgres`] : ['--data', workspace];
  const env = { PICKET_KEY_FILE: path.join(folder, 'key'), ...more };
  const stage = {
    folder,
    postgres,
    start: async () => void (stage.server = await serve(place, 0, env)),
    send: createHttpSend(() => stage.server.url),
    apiOf: (access_token) => createApi(stage.send, { tokens: { access_token } }),
    async startImport(file, options) {
      const body = { upload_id: await uploadFile(stage.call, file), name: 'findings' };
      return stage.call('startImport', { body }, options);
    },
    ended: (name, { id }, patience) =>
      until(
        `the end of ${id}`,
        async () => {
          const job = await stage.call(name, { params: { id } });
          return isFinished(job) && job;
        },
        patience,
      ),
    import: async (file, patience) =>
      stage.ended('getImport', await stage.startImport(file), patience),
    /** Asks the database itself, past the server. */
    async query(text) {
      if (!postgres) {
        const db = new Database(path.join(workspace, 'picket.db'), { readonly: true });
        try {
          return db.prepare(text).all();
        } finally {
          db.close();
        }
      }
      const client = new pg.Client(place[1]);
      await client.connect();
      return (await client.query(text).finally(() => client.end())).rows;
    },
  };
  try {
    stage.owner = await init(place, env);
    stage.call = stage.apiOf(stage.owner.api_token);
    await stage.start();
    return await work(stage);
  } finally {
    await stage.server?.stop('SIGKILL');
    await postgres?.stop();
    fs.rmSync(folder, { recursive: true });
  }
}

export async function assertSound({ postgres, query }) {
  if (postgres) {
    await query('create extension if not exists amcheck');
    await query(`select bt_index_check(c.oid, true) from pg_class c join pg_am a on a.oid = c.relam
      where a.amname = 'btree' and c.relkind = 'i' and c.relnamespace = 'public'::regnamespace`);
  } else {
    assert.deepEqual(await query('pragma integrity_check'), [{ integrity_check: 'ok' }]);
    assert.deepEqual(await query('pragma foreign_key_check'), []);
  }
  const [drift] = await query(`select
    cast((select sum(total) from event_counts) - (select count(*) from events) as integer) as events,
    cast((select sum(total) from event_arrivals) - (select count(*) from events) as integer) as arrivals,
    cast((select sum(total) from incident_counts) - (select count(*) from incidents) as integer) as incidents,
    cast((select sum(event_count) from incidents) - (select count(incident_id) from events) as integer) as held`);
  assert.deepEqual(
    { ...drift },
    { events: 0, arrivals: 0, incidents: 0, held: 0 },
    'The stored counts have drifted',
  );
}
