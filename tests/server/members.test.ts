import { expect, test } from 'vitest';
import { describeFailures } from '../../src-shared/members/membership.ts';
import { HOUR } from '../../src-shared/time/clock.ts';
import { csv, eventually } from '../support/server.ts';
import {
  accessOf,
  addSubgroup,
  grants,
  inviteTo,
  listen,
  outcomeOf,
  PASSWORD,
  startProvider,
  tokenOf,
} from '../support/tenancy.ts';

const editing = (admin, { userId: uid }, body) =>
  admin.call('editMember', { params: { org_id: admin.orgId, uid }, body });
const removing = (admin, { userId: uid }) =>
  admin.call('removeMember', { params: { org_id: admin.orgId, uid } });

test('the last owner stays until ownership is transferred, and an admin cannot touch an owner', async () => {
  const { customer, hire } = await startProvider({ jobs: false });
  const owner = await customer('Bank');
  const admin = await hire(owner.orgId, 'admin', 'Admin');
  const transfer = (from, { userId: uid }) =>
    from.call('transferOwnership', { params: { org_id: owner.orgId }, body: { uid } });
  for (const change of [{ role_id: 'admin' }, { active: false }, { allow_writes: false }]) {
    await expect(editing(owner, owner, change)).rejects.toThrow('The last owner');
    expect(await outcomeOf(editing(admin, owner, change))).toBe('forbidden');
  }
  await expect(removing(owner, owner)).rejects.toThrow('The last owner');
  for (const attempt of [
    () => removing(admin, owner),
    () => editing(admin, admin, { role_id: 'owner' }),
    () => inviteTo(admin, 'accomplice@users.example', 'owner'),
    () => transfer(admin, admin),
  ]) {
    expect(await outcomeOf(attempt())).toBe('forbidden');
  }

  await transfer(owner, admin);
  expect([(await accessOf(owner)).role.name, (await accessOf(admin)).role.name]).toEqual([
    'admin',
    'owner',
  ]);
  await removing(admin, owner);
  expect(await outcomeOf(accessOf(owner))).toBe('no_org_access');
});

test.each([
  ['removed', removing],
  ['disabled', (admin, member) => editing(admin, member, { active: false })],
])(
  'a %s member loses their sessions and streams at once, and their open incidents',
  async (_, end) => {
    const { customer, anyone, signIn } = await startProvider();
    const bank = await customer('Bank');
    const email = 'leaver@users.example';
    const token = tokenOf((await inviteTo(bank, email)).invitation.link);
    await anyone.call('joinByInvitation', {
      body: { token, first_name: 'Leaver', password: PASSWORD },
    });
    const leaver = await signIn(email);
    await bank.import(csv({ host: 'a.example' }, { host: 'b.example' }));
    const [open, closed] = await bank.incidents();
    await bank.edit(open, { assignee: leaver.userId });
    await bank.edit(closed, { assignee: leaver.userId, status: 'resolved' });
    const heard = await listen(leaver);

    await end(bank, leaver);
    expect(await outcomeOf(leaver.incidents())).toBe('unauthenticated');
    await eventually(() => expect(heard.connected).toBe(false));
    expect((await bank.incidents()).map(({ assignee }) => assignee)).toEqual([null, leaver.userId]);
    expect((await bank.activity(open))[0].details).toEqual({
      field: 'assignee',
      old: 'Leaver',
      new: 'Unassigned',
    });
  },
);

test('a change in several organisations reports what held at each level', async () => {
  const { customer, hire } = await startProvider({ jobs: false });
  const bank = await customer('Bank');
  const [retail, cards] = [await addSubgroup(bank, 'Retail'), await addSubgroup(bank, 'Cards')];
  const params = { org_id: bank.orgId, uid: bank.userId };
  const seats = (role_id, ...ids) => ids.map((org_id) => ({ org_id, role_id }));

  const added = await bank.call('addToOrganisations', {
    params,
    body: { org_list: seats('audit', retail, cards) },
  });
  expect(added).toMatchObject({
    suborgs: [{ outcome: 'added' }, { outcome: 'added' }],
    invitation: null,
  });
  expect(describeFailures(added)).toBe(null);
  const changed = await bank.call('editMemberships', {
    params,
    body: { org_list: seats('org-user', retail, bank.orgId) },
  });
  expect(describeFailures(changed)).toMatch(
    /^Failed for the primary organisation: The last owner .* Done for subgroups\.$/,
  );
  const { items } = await bank.call('listSubgroupSeats', { params, query: {} });
  expect(items.map((it) => [it.organization.name, it.role.name])).toEqual([
    ['Cards', 'audit'],
    ['Retail', 'org-user'],
  ]);

  // A 403 on the primary step is ignored when a user is created.
  const branch = await hire(retail, 'admin', 'Branch');
  const invited = await branch.call('inviteToOrganisations', {
    params: { org_id: retail },
    body: { email: 'new@users.example', org_list: seats('org-user', bank.orgId, retail, cards) },
  });
  expect(invited).toMatchObject({
    primary: [{ outcome: 'skipped' }],
    suborgs: [{ outcome: 'invited' }, { outcome: 'failed' }],
  });
  expect(describeFailures(invited)).toBe(
    'Failed for 1 of 2 in subgroups: You have no access to this organisation.',
  );

  const analyst = await hire(bank.orgId, 'org-user', 'Analyst');
  const user_list = [analyst, branch].map(({ userId: uid }) => ({ uid, role_id: 'audit' }));
  expect(
    await bank.call('addUsersToSubgroup', {
      params: { org_id: bank.orgId, suborg_id: cards },
      body: { user_list },
    }),
  ).toMatchObject({
    added: [analyst.userId],
    failed: [{ uid: branch.userId, problem: { code: 'not_found' } }],
  });
});

test('members are searched, filtered and sorted, and show only the seats that were asked for', async () => {
  const { customer, hire, seat, provider } = await startProvider({ jobs: false });
  const [bank, other] = [await customer('Bank'), await customer('Other')];
  const retail = await addSubgroup(bank, 'Retail');
  const analyst = await hire(bank.orgId, 'org-user', 'Zed');
  const auditor = await hire(bank.orgId, 'audit', 'Auditor');
  await hire(retail, 'org-user', 'Branch');
  await seat(other.orgId, analyst.userId, 'admin');
  await editing(bank, auditor, { active: false });
  await bank.call('setUserPermissions', {
    params: { org_id: bank.orgId, uid: analyst.userId },
    body: grants({ dns: 'restricted' }),
  });
  const names = async (query, client = bank) =>
    (await client.call('listUsers', { query })).items.map(({ first_name }) => first_name);

  expect(await names({})).toEqual(['Auditor', 'Bank Owner', 'Zed']);
  expect(await names({ sortBy: 'role', orderBy: 'desc' })).toEqual([
    'Auditor',
    'Zed',
    'Bank Owner',
  ]);
  expect(await names({ active: false })).toEqual(['Auditor']);
  expect(await names({ search: 'zed@', user_role: 'org-user' })).toEqual(['Zed']);
  expect(await names({ menu_key: 'dns' })).toEqual(['Auditor', 'Bank Owner']);
  expect(await names({ uuids: `,${analyst.userId},,${other.userId}` })).toEqual(['Zed']);
  expect(await names({ parent_id: bank.orgId })).toEqual([
    'Auditor',
    'Bank Owner',
    'Branch',
    'Zed',
  ]);
  expect(await names({ parent_id: bank.orgId }, analyst)).not.toContain('Branch');
  expect(await names({ is_provider_staff: true }, provider)).toEqual(['Day']);
  expect(JSON.stringify(await bank.call('listUsers', { query: {} }))).not.toContain(other.orgId);
});

test('an admin changes the details of an account that is wholly theirs, and of no other', async () => {
  const { customer, hire, seat, world, clock, provider } = await startProvider({ jobs: false });
  const [bank, other] = [await customer('Bank'), await customer('Other')];
  const retail = await addSubgroup(bank, 'Retail');
  const [admin, own, shared] = [
    await hire(bank.orgId, 'admin', 'Admin'),
    await hire(bank.orgId, 'org-user', 'Own'),
    await hire(bank.orgId, 'org-user', 'Shared'),
  ];
  const branch = await hire(retail, 'admin', 'Branch');
  await seat(other.orgId, shared.userId, 'audit');
  await seat(retail, own.userId, 'audit');
  await seat(bank.orgId, provider.userId, 'audit');
  await world.db.write('test', ({ sql }) =>
    sql
      .updateTable('users')
      .set({ locked_until: clock.now() + HOUR })
      .execute(),
  );
  const readdress = (by, { userId: uid }, email = 'taken@users.example') =>
    by.call('editMemberProfile', { params: { org_id: by.orgId, uid }, body: { email } });

  for (const [by, whom] of [
    [bank, shared],
    [bank, provider],
    [admin, bank],
    [branch, own],
  ]) {
    expect(await outcomeOf(readdress(by, whom))).toBe('belongs_elsewhere');
    expect(await outcomeOf(editing(by, whom, { locked: false }))).toBe('belongs_elsewhere');
  }
  expect(await outcomeOf(readdress(admin, own, other.email))).toBe('duplicate');
  expect(await readdress(admin, own)).toMatchObject({ email: 'taken@users.example', locked: true });
  expect(await editing(admin, own, { locked: false })).toMatchObject({ locked: false });
});
