import pg from 'pg';
import { expect, test } from 'vitest';
import {
  clientOf,
  csv,
  eventually,
  newWorld,
  serveWorld,
  startWorkspace,
} from '../support/server.ts';
import { listen } from '../support/tenancy.ts';

test('an edit reaches a client of another server on the same database, and no stranger', async () => {
  const { owner, database, clock, addStranger } = await startWorkspace();
  await owner.import(csv({}));
  const [incident] = await owner.incidents();
  const other = await serveWorld(await newWorld(database, clock));
  const stranger = await addStranger();
  const [ours, theirs] = [await listen(clientOf(other, owner.token)), await listen(stranger)];

  await owner.edit(incident, { priority: 0 });
  await eventually(() =>
    expect(ours.changes).toContainEqual({
      org_id: owner.orgId,
      kind: 'incidents',
      id: incident.incident_id,
    }),
  );
  await stranger.call('addAsset', { body: { value: 'other.example' } });
  await eventually(() =>
    expect(theirs.changes).toContainEqual(expect.objectContaining({ kind: 'assets' })),
  );
  expect(theirs.changes.filter(({ org_id }) => org_id !== stranger.orgId)).toEqual([]);
});

test('a stream ends with its session, and hears nothing more', async () => {
  const { owner, addMember } = await startWorkspace();
  const colleague = await addMember('org-user');
  const heard = await listen(colleague);
  await colleague.call('signOut', {});
  await owner.call('addAsset', { body: { value: 'acme.example' } });
  await eventually(() => expect(heard.connected).toBe(false));
  expect(heard.changes).toEqual([]);
});

test('changes flow again after PostgreSQL has dropped every connection', async ({ skip }) => {
  const { owner, database } = await startWorkspace({ jobs: false });
  skip(!database.url, 'SQLite has no connections to drop');
  const heard = await listen(owner);
  const client = new pg.Client(database.url);
  await client.connect();
  await client.query(
    `select pg_terminate_backend(pid, 10000) from pg_stat_activity
     where datname = current_database() and pid <> pg_backend_pid()`,
  );
  await client.end();

  await eventually(() => expect(heard.connected).toBe(false));
  await eventually(() => expect(heard.connected).toBe(true));
  await owner.call('addAsset', { body: { value: 'acme.example' } });
  await eventually(() =>
    expect(heard.changes).toContainEqual(expect.objectContaining({ kind: 'assets' })),
  );
});
