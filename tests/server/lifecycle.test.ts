import { expect, test } from 'vitest';
import { keepTime } from '../../src-server/sla/timekeeper.ts';
import { DAY, MINUTE } from '../../src-shared/time/clock.ts';
import { csv, refusedWith, startWorkspace } from '../support/server.ts';
import { addSubgroup, grants, outcomeOf, startProvider } from '../support/tenancy.ts';
import { idsOf, openIncidents, reread } from '../support/triage.ts';

test('two users editing one incident lose nothing', async () => {
  const { owner, addMember } = await startWorkspace();
  const colleague = await addMember('org-user');
  const [seen] = await openIncidents(owner, { tags: 'old' });
  await Promise.all([
    owner.edit(seen, { status: 'acknowledged', add_tags: ['mine'], comment: 'The first remark.' }),
    colleague.edit(seen, { priority: 0, add_tags: ['theirs'], comment: 'The second remark.' }),
    owner.edit(seen, { validation: 'successful', remove_tags: ['OLD'] }),
    colleague.edit(seen, { assignee: colleague.userId }),
  ]);
  await expect(
    colleague.edit(seen, { validation: 'unsuccessful', comment: 'Not to be kept.' }),
  ).rejects.toMatchObject(
    refusedWith('conflict', {
      conflicts: [{ field: 'validation', yours: 'Unsuccessful', theirs: 'Successful' }],
    }),
  );
  const now = await reread(owner, seen);
  expect(now).toMatchObject({
    status: 'acknowledged',
    priority: 0,
    validation: 'successful',
    assignee: colleague.userId,
    revision: 5,
  });
  expect(now.tags.sort()).toEqual(['mine', 'theirs']);
  expect((await owner.activity(seen)).flatMap((it) => it.comment ?? []).sort()).toEqual([
    'The first remark.',
    'The second remark.',
  ]);

  const mark = (is_read) => owner.call('markIncidents', { body: { filter: {}, is_read } });
  await mark(true);
  expect([(await reread(owner, seen)).isRead, (await reread(colleague, seen)).isRead]).toEqual([
    true,
    false,
  ]);
  await mark(false);
  expect((await reread(owner, seen)).isRead).toBe(false);
});

test('events can be left open at closing; an archived incident allows nothing and is not fed', async () => {
  const { owner, clock } = await startWorkspace();
  const [first] = await openIncidents(owner, { host: 'a.example', port: 1 });
  const closed = await owner.edit(first, { status: 'resolved', close_events: false });
  expect(await owner.events()).toMatchObject([{ status: 'open' }]);
  const archived = await owner.edit(closed, { status: 'reopened', archived: true });
  for (const change of [{ priority: 0 }, { comment: 'A late remark.' }, { add_tags: ['x'] }]) {
    await expect(owner.edit(archived, change)).rejects.toThrow('is archived');
  }
  clock.sleep(MINUTE);
  await owner.import(csv({ port: 1, magnitude: 'high' }, { port: 2 }));
  expect(await reread(owner, first)).toEqual(archived);
  expect(await owner.incidents()).toMatchObject([{ incident_display_id: 'INC-2', events: 1 }]);
  expect(await owner.edit(archived, { archived: false, priority: 0 })).toMatchObject({
    archived: false,
    priority: 0,
    added_by: 'rule',
  });
  const counts = await owner.call('countIncidentsByRuleVersion', {
    body: { search_rule_id: archived.rule.id },
  });
  expect(counts.items).toEqual([
    { search_rule_id: archived.rule.id, _version: 1, incident_count: 2 },
  ]);
});

test('validation does not apply to what was added before the Co-Manage contract began', async () => {
  const { provider, customer, world, clock } = await startProvider();
  const bank = await customer('Bank');
  const [early, judged] = await openIncidents(bank, {}, {});
  await bank.edit(judged, { validation: 'unsuccessful' });
  const terms = {
    tier: '',
    end_date: '2027-01-01',
    quota: null,
    billed: true,
    renewal_recipients: [],
  };
  await provider.call('createContract', {
    params: { org_id: bank.orgId },
    body: { ...terms, product: 'co-manage', start_date: '2026-06-02' },
  });
  await keepTime(world);
  await openIncidents(bank, {});
  clock.sleep(DAY);
  await openIncidents(bank, {});
  expect((await bank.incidents()).map((it) => it.validation)).toEqual([
    'not-applicable',
    'unsuccessful',
    'not-applicable',
    'pending',
  ]);
  await expect(bank.edit(early, { validation: 'successful' })).rejects.toThrow('Co-Manage');
});

test('a subgroup works on what it was handed, a partner sees what is shared, and neither more', async () => {
  const { customer, hire, provider } = await startProvider();
  const bank = await customer('Bank');
  const branch = await hire(await addSubgroup(bank, 'Branch'), 'org-user', 'Teller');
  const sibling = await hire(await addSubgroup(bank, 'Sibling'), 'admin', 'Neighbour');
  const all = await openIncidents(bank, { tags: 'confidential' }, { module: 'dns' }, {});
  const [handed, hidden, kept] = all;
  for (const it of [handed, hidden]) await bank.edit(it, { managed_by: branch.orgId });
  await expect(bank.edit(kept, { managed_by: provider.orgId })).rejects.toThrow('subgroups');
  await bank.call('setUserPermissions', {
    params: { org_id: branch.orgId, uid: branch.userId },
    body: grants({ dns: 'restricted' }),
  });
  const impacted = async (client) =>
    (await client.call('listImpactedIncidents', { body: {} })).items;
  expect(idsOf(await impacted(bank))).toEqual(idsOf([hidden, handed]));
  expect(await impacted(sibling)).toEqual([]);
  expect(await impacted(branch)).toMatchObject([{ org_name: 'Bank', managed_by_name: 'Branch' }]);
  expect(JSON.stringify(await impacted(branch))).not.toContain('confidential');

  const params = ({ incident_id: id }) => ({ params: { id }, query: {} });
  const resolve = (client, it) =>
    client.call('editImpactedIncident', {
      ...params(it),
      body: { revision: 1, status: 'resolved', comment: 'Patched at the branch.' },
    });
  for (const [client, it] of [
    [branch, hidden],
    [branch, kept],
    [sibling, handed],
  ]) {
    expect(await outcomeOf(resolve(client, it))).toBe('not_found');
    expect(await outcomeOf(client.call('listImpactedEvents', params(it)))).toBe('not_found');
  }
  expect(await outcomeOf(reread(branch, handed))).toBe('not_found');
  await resolve(branch, handed);
  expect((await branch.call('listImpactedEvents', params(handed))).items).toMatchObject([
    { status: 'resolved' },
  ]);
  expect((await bank.activity(handed))[0]).toMatchObject({
    user_name: 'Teller',
    comment: 'Patched at the branch.',
  });
  await bank.edit(await reread(bank, handed), { managed_by: null });
  expect(await impacted(branch)).toEqual([]);

  const insurer = await customer('Insurer');
  const body = { ids: idsOf(all) };
  expect((await insurer.call('getPartnerIncidentsByIds', { body })).items).toEqual([]);
  await provider.call('setPartner', {
    params: { org_id: bank.orgId, partner_id: insurer.orgId },
    body: { modules: ['dns'] },
  });
  expect(idsOf((await insurer.call('getPartnerIncidentsByIds', { body })).items)).toEqual(
    idsOf([hidden]),
  );
  const forVendor = await bank.call('getVendorIncidentsByIds', { body });
  expect([forVendor.total, JSON.stringify(forVendor).includes('confidential')]).toEqual([3, false]);
});
