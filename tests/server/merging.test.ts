import { expect, test } from 'vitest';
import { applyRetention } from '../../src-server/operations/customer-data/retention-sweep.ts';
import { DAY, MINUTE } from '../../src-shared/time/clock.ts';
import { csv, startWorkspace } from '../support/server.ts';
import { grants, outcomeOf } from '../support/tenancy.ts';
import { idsOf, openIncidents, reread } from '../support/triage.ts';

const merge = (client, { incident_id: id }, ...others) =>
  client.call('mergeIncidents', { params: { id }, body: { ids: idsOf(others) } });
const unmerge = (client, { incident_id: id }) => client.call('unmergeIncident', { params: { id } });
const withoutHistory = (incidents) =>
  incidents.map((it) => ({ ...it, revision: 0, updated_at: 0 }));

test('a merge gathers events, tags and urgency, and unmerging in any order restores them', async () => {
  const { owner, clock } = await startWorkspace();
  await owner.call('addAsset', { body: { value: 'b.example' } });
  const before = await openIncidents(
    owner,
    { host: 'a.example', magnitude: 'low', tags: 'own' },
    { host: 'b.example', tags: 'own, lent' },
    { host: 'c.example', magnitude: 'high', tags: 'lent' },
  );
  const [a, b, c] = before;
  await merge(owner, a, b);
  expect(await merge(owner, a, c, a)).toMatchObject({
    events: 3,
    priority: 0,
    magnitude: 'high',
    tags: ['own', 'lent'],
    assets: [{ value: 'b.example' }],
    merged: [{ incident_display_id: 'INC-2' }, { incident_display_id: 'INC-3' }],
  });
  expect(idsOf(await owner.incidents({ search_string: 'c.example' }))).toEqual(idsOf([a]));
  expect(await reread(owner, b)).toMatchObject({ merged_into: a.incident_id, events: 0 });
  await expect(owner.edit(b, { priority: 0 })).rejects.toThrow('was merged into another');
  await unmerge(owner, b);
  expect(await reread(owner, a)).toMatchObject({ priority: 0, tags: ['own', 'lent'], assets: [] });
  await unmerge(owner, c);
  expect(withoutHistory(await owner.incidents())).toEqual(withoutHistory(before));

  // Later findings follow a chain of merges, and go back down it.
  await merge(owner, b, c);
  await owner.edit(await merge(owner, a, b), { priority: 1 });
  clock.sleep(MINUTE);
  await owner.import(csv({ host: 'c.example', port: 8443 }));
  expect(await owner.incidents()).toMatchObject([{ events: 4 }]);
  await expect(unmerge(owner, c)).rejects.toThrow('Unmerge INC-2 first');
  await unmerge(owner, b);
  await owner.edit(await reread(owner, b), { status: 'closed', close_reason: 'irrelevant' });
  await unmerge(owner, c);
  expect(await owner.incidents()).toMatchObject([
    { events: 1, priority: 1 },
    { events: 1, status: 'closed' },
    { events: 2, status: 'closed', close_reason: 'irrelevant' },
  ]);
});

test('a merge keeps to one module and to the rights in it, and retention takes it whole', async () => {
  const { owner, addMember, world, clock } = await startWorkspace();
  const analyst = await addMember('org-user');
  const [a, b, dns, moreDns, closed] = await openIncidents(
    owner,
    {},
    {},
    { module: 'dns' },
    { module: 'dns' },
    {},
  );
  await owner.call('setUserPermissions', {
    params: { org_id: owner.orgId, uid: analyst.userId },
    body: grants({ dns: 'read' }),
  });
  await owner.edit(closed, { status: 'resolved' });
  await expect(merge(owner, a, b, dns)).rejects.toThrow('INC-3 and INC-1 are in different modules');
  await expect(merge(owner, closed, a)).rejects.toThrow('Keep one that is open');
  await expect(merge(owner, a, a)).rejects.toThrow('Name another');
  expect(await outcomeOf(merge(analyst, dns, moreDns))).toBe('read_only');
  expect(await owner.incidents()).toHaveLength(5);

  await owner.edit(await merge(owner, a, b), { status: 'resolved' });
  await owner.call('setRetention', { body: { closed_incidents: 30, activity: null, files: null } });
  clock.sleep(31 * DAY);
  await applyRetention(world);
  expect(await outcomeOf(reread(owner, b))).toBe('not_found');
  expect(idsOf(await owner.incidents())).toEqual(idsOf([dns, moreDns]));
});
