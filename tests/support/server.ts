/** A real server on a real database, in this process, with a clock that the test moves. */
import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import path from 'node:path';
import pg from 'pg';
import { pino } from 'pino';
import { expect, inject, onTestFinished, vi } from 'vitest';
import { createServer } from '../../src-server/http/server.ts';
import { startJobRunner } from '../../src-server/jobs/runner.ts';
import { addMember, createUser } from '../../src-server/members/commands.ts';
import { createOrganisation } from '../../src-server/organisations/commands.ts';
import { openWorld } from '../../src-server/process/open-world.ts';
import { issueApiToken } from '../../src-server/session/sessions.ts';
import { commandIn } from '../../src-server/storage/command.ts';
import { createApi } from '../../src-shared/client/api.ts';
import { createHttpSend } from '../../src-shared/client/http.ts';
import { uploadFile } from '../../src-shared/imports/upload.ts';
import { isFinished } from '../../src-shared/jobs/calls.ts';
import { manualClock } from './clock.ts';
import { OWNER, scratchFolder } from './programs.ts';

export const SECRETS = { secret: 'the-owner-secret', setup_secret: 'the-set-up-secret' };

export const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 10 });

/** A database with no workspace in it, of whichever kind this run is for. */
export async function newDatabase() {
  const server = inject('postgres');
  const folder = scratchFolder();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  if (!server) return { file: path.join(folder, 'picket.db') };
  const name = `test_${randomUUID().slice(0, 8)}`;
  const client = new pg.Client(`${server}/postgres`);
  await client.connect();
  await client.query(`create database ${name} template template1`).finally(() => client.end());
  return { url: `${server}/${name}`, keyFile: path.join(folder, 'picket.key') };
}

/** Whatever is logged as an error is a bug, and fails the test. */
export async function newWorld(database, clock = manualClock()) {
  const bugs = [];
  const log = pino({ level: 'error' }, { write: (line) => bugs.push(line) });
  const world = { ...(await openWorld(database ?? (await newDatabase()), 'requests')), clock, log };
  onTestFinished(async () => {
    await world.db.close();
    expect(bugs).toEqual([]);
  });
  return world;
}

export async function serveWorld(world, options) {
  const server = await createServer(world, { secrets: SECRETS, ...options });
  const url = await server.listen({ port: 0, host: '127.0.0.1' });
  onTestFinished(() => server.close());
  return url;
}

export function runJobs(world) {
  const runner = startJobRunner(world);
  onTestFinished(() => runner.stop());
  return runner;
}

/** Someone with a token: `call` makes JSON calls, and the rest are shorthands built on it. */
export function clientOf(url, access_token, ids = {}) {
  const http = createHttpSend(() => url);
  const send = (name, input, options) =>
    http(name, input, { ...options, tokens: { access_token } });
  const call = createApi(send);
  const finished = (id) =>
    eventually(async () => {
      const found = await call('getImport', { params: { id } });
      expect(isFinished(found)).toBe(true);
      return found;
    });
  const startImport = async (content, options = {}) =>
    call('startImport', {
      body: { upload_id: await uploadFile(call, new Blob([content])), name: 'file', ...options },
    });
  return {
    ...ids,
    token: access_token,
    send,
    call,
    startImport,
    finished,
    import: async (content, options) => finished((await startImport(content, options)).id),
    incidents: async (body = {}) =>
      (await call('listIncidents', { body: { order_by: 'asc', limit: 500, ...body } })).items,
    events: async (body = {}) =>
      (await call('listEvents', { body: { order_by: 'asc', limit: 500, ...body } })).items,
    edit: ({ incident_id: id, revision }, change) =>
      call('editIncident', { params: { id }, body: { revision, ...change } }),
    activity: async ({ incident_id: id }) =>
      (await call('listIncidentActivity', { params: { id }, query: {} })).items,
  };
}

/** A workspace that has been set up, with its owner. */
export async function startWorkspace({ jobs = true } = {}) {
  const database = await newDatabase();
  const world = await newWorld(database);
  const url = await serveWorld(world);
  if (jobs) runJobs(world);
  const body = {
    organisation: 'Acme',
    ...OWNER,
    first_name: 'Day',
    second_name: 'Shift',
    issue_api_token: true,
  };
  const made = await clientOf(url, SECRETS.setup_secret).call('setUpWorkspace', { body });
  const owner = clientOf(url, made.api_token, { orgId: made.org_id, userId: made.user_id });

  const newcomer = (name, join) =>
    world.db.write('test', async (tx) => {
      const now = world.clock.now();
      const user = {
        email: `${name}@acme.example`.toLowerCase(),
        first_name: name,
        second_name: '',
        passwordHash: null,
      };
      const userId = await createUser(tx.sql, now, user);
      const orgId = await join(tx, now, userId);
      return clientOf(url, await issueApiToken(tx.sql, now, userId), { orgId, userId });
    });

  return {
    database,
    world,
    clock: world.clock,
    url,
    owner,
    addMember: (role, name = role) =>
      newcomer(name, async (tx, now, userId) => {
        await addMember(commandIn(tx, { now, orgId: owner.orgId, userId: null }), userId, role);
        return owner.orgId;
      }),
    /** The owner of another organisation on the same server. */
    addStranger: () =>
      newcomer(
        'Stranger',
        async (tx, now, userId) =>
          (await createOrganisation(tx, { now, userId, name: 'Other' })).orgId,
      ),
  };
}

/** A CSV file of events. Each row has a module, a title, a magnitude and a host unless it says otherwise. */
export function csv(...rows) {
  const full = rows.map((row) => ({
    module: 'web-apps',
    title: 'A finding',
    magnitude: 'medium',
    host: 'a.example',
    ...row,
  }));
  const columns = [...new Set(full.flatMap(Object.keys))];
  const lines = full.map((row) =>
    columns.map((column) => `"${String(row[column] ?? '').replaceAll('"', '""')}"`),
  );
  return [columns, ...lines].map((cells) => `${cells.join(',')}\n`).join('');
}

export const refusedWith = (code, more = {}) => ({ problem: { code, ...more } });
