import { expect, test } from 'vitest';
import { createApi } from '../../src-shared/client/api.ts';
import { createHttpSend } from '../../src-shared/client/http.ts';
import { DAY } from '../../src-shared/time/clock.ts';
import { startMailServer } from '../support/mail.ts';
import {
  accessOf,
  addSubgroup,
  inviteTo,
  outcomeOf,
  PASSWORD,
  startProvider,
  tokenOf,
} from '../support/tenancy.ts';

const EMAIL = 'newcomer@users.example';
const joining = (anyone, token, password = PASSWORD) =>
  anyone.call('joinByInvitation', { body: { token, first_name: 'Newcomer', password } });

test('a first sign-in lists departments and job titles with no session, and keeps its choice', async () => {
  const { url, customer, anyone, signIn } = await startProvider({ jobs: false });
  const bank = await customer('Bank');
  const { invitation } = await bank.call('inviteToOrganisations', {
    params: { org_id: bank.orgId },
    body: { email: EMAIL, org_list: [{ org_id: bank.orgId, role_id: 'org-user' }] },
  });
  const authTypes = [];
  const carrier = (request) => {
    authTypes.push(request.headers.get('auth-type'));
    return fetch(request);
  };
  const call = createApi(createHttpSend(() => url, carrier));
  const [department] = (await call('listDepartments', {})).items;
  const query = { user_job_department_id: department.id };
  const [title] = (await call('listJobTitles', { query })).items;
  await call('getWorkspace', {});
  expect(authTypes).toEqual(['first-login', 'first-login', null]);
  const chosen = { department: department.name, job_title: title.name };
  await anyone.call('joinByInvitation', {
    body: { token: tokenOf(invitation.link), first_name: 'New', password: PASSWORD, ...chosen },
  });
  expect((await (await signIn(EMAIL)).call('getSession', {})).user).toMatchObject(chosen);
});

test('a mailed invitation seats its reader in every organisation that it names, once', async () => {
  const server = await startProvider({ jobs: false });
  const { customer, anyone, signIn } = server;
  const mail = await startMailServer(server);
  const bank = await customer('Bank');
  const retail = await addSubgroup(bank, 'Retail');
  const org_list = [
    { org_id: retail, role_id: 'admin' },
    { org_id: bank.orgId, role_id: 'audit' },
  ];
  const params = { org_id: bank.orgId };
  const sent = await bank.call('inviteToOrganisations', {
    params,
    body: { email: ' Newcomer@Users.example', org_list },
  });
  expect(sent.invitation).toEqual({ mailed: true, link: null, mail_problem: null });

  const { text } = await mail.next(EMAIL);
  expect(text).toContain('- Bank (Auditor)\n- Retail (Admin)');
  const token = tokenOf(text);
  expect(await anyone.call('lookAtInvitation', { body: { token } })).toMatchObject({
    email: EMAIL,
    has_account: false,
  });
  await expect(joining(anyone, token, 'too-simple')).rejects.toThrow('needs a digit');
  const outcomes = await Promise.all([1, 2].map(() => outcomeOf(joining(anyone, token))));
  expect(outcomes.sort()).toEqual(['link_expired', 'ok']);
  const { user } = await (await signIn(EMAIL)).call('getSession', {});
  expect(user.association.map((it) => [it.org_name, it.role_name, it.is_parent])).toEqual([
    ['Bank', 'audit', true],
    ['Retail', 'admin', false],
  ]);
  expect((await bank.call('listInvitations', { params, query: {} })).total).toBe(0);
  expect(await outcomeOf(inviteTo(bank, EMAIL))).toBe('duplicate');

  await mail.stop();
  expect(await outcomeOf(inviteTo(bank, 'later@users.example'))).toBe('mail_failed');
  expect((await inviteTo(server.provider, 'later@users.example')).invitation).toEqual({
    mailed: false,
    link: expect.stringContaining('/invitation#pki_'),
    mail_problem: expect.stringContaining('127.0.0.1'),
  });
});

test('a copied invitation never signs in, resets or seats an existing account', async () => {
  const { customer, anyone, signIn } = await startProvider({ jobs: false });
  const [bank, other] = [await customer('Bank'), await customer('Other')];
  await joining(anyone, tokenOf((await inviteTo(bank, EMAIL)).invitation.link));
  const sent = await inviteTo(other, EMAIL);
  const token = tokenOf(sent.invitation.link);
  expect(sent.primary).toEqual((await inviteTo(other, 'nobody@users.example')).primary);

  expect(await outcomeOf(joining(anyone, token, 'Chosen-by-0ther'))).toBe('duplicate');
  expect(await outcomeOf(other.call('acceptInvitation', { body: { token } }))).toBe('forbidden');
  expect(await outcomeOf(signIn(EMAIL, 'Chosen-by-0ther'))).toBe('wrong_credentials');
  const newcomer = await signIn(EMAIL);
  expect(await outcomeOf(accessOf(newcomer, other.orgId))).toBe('no_org_access');
  expect((await other.call('listUsers', { query: {} })).total).toBe(1);

  const passwords = { current_password: PASSWORD, new_password: 'Mine-al0ne' };
  await newcomer.call('acceptInvitation', { body: { token, ...passwords } });
  expect((await accessOf(await signIn(EMAIL, 'Mine-al0ne'), other.orgId)).role.name).toBe(
    'org-user',
  );
});

test("an admin who knows a member's password does not follow them to another customer", async () => {
  const { customer, anyone, signIn } = await startProvider({ jobs: false });
  const [bank, second, third] = [
    await customer('Bank'),
    await customer('Second'),
    await customer('Third'),
  ];
  await joining(anyone, tokenOf((await inviteTo(bank, EMAIL)).invitation.link));
  const [member, follower] = [await signIn(EMAIL), await signIn(EMAIL)];
  const accept = async (client, from, passwords) =>
    outcomeOf(
      client.call('acceptInvitation', {
        body: { token: tokenOf((await inviteTo(from, EMAIL)).invitation.link), ...passwords },
      }),
    );

  expect(await accept(member, second)).toBe('new_password_required');
  expect(
    await accept(member, second, { current_password: 'A-guess-1', new_password: 'Mine-al0ne' }),
  ).toBe('wrong_password');
  expect(await accept(member, second, { current_password: PASSWORD, new_password: PASSWORD })).toBe(
    'invalid',
  );
  expect(
    await accept(member, second, { current_password: PASSWORD, new_password: 'Mine-al0ne' }),
  ).toBe('ok');
  expect(await outcomeOf(accessOf(follower, second.orgId))).toBe('unauthenticated');
  expect(await outcomeOf(signIn(EMAIL))).toBe('wrong_credentials');
  expect(await accept(await signIn(EMAIL, 'Mine-al0ne'), third)).toBe('ok');
});

test("an account that a subgroup's admin made does not follow its address upwards", async () => {
  const { customer, hire, anyone, signIn } = await startProvider({ jobs: false });
  const bank = await customer('Bank');
  const branch = await hire(await addSubgroup(bank, 'Retail'), 'admin', 'Branch');
  await joining(anyone, tokenOf((await inviteTo(branch, EMAIL)).invitation.link));
  expect((await inviteTo(bank, EMAIL, 'admin')).primary).toMatchObject([{ outcome: 'invited' }]);
  expect(await outcomeOf(accessOf(await signIn(EMAIL), bank.orgId))).toBe('no_org_access');
});

test('a link lapses after a week, when replaced or withdrawn, and with its sender', async () => {
  const { customer, hire, anyone, clock } = await startProvider({ jobs: false });
  const bank = await customer('Bank');
  const admin = await hire(bank.orgId, 'admin', 'Admin');
  const params = { org_id: bank.orgId };
  const pending = async () => (await bank.call('listInvitations', { params, query: {} })).items[0];
  const endings = [
    () => clock.sleep(7 * DAY),
    () => inviteTo(admin, EMAIL),
    async () => bank.call('revokeInvitation', { params: { ...params, id: (await pending()).id } }),
    () =>
      bank.call('editMember', {
        params: { ...params, uid: admin.userId },
        body: { role_id: 'org-user' },
      }),
  ];
  for (const end of endings) {
    const token = tokenOf((await inviteTo(admin, EMAIL)).invitation.link);
    expect(await outcomeOf(anyone.call('lookAtInvitation', { body: { token } }))).toBe('ok');
    await end();
    expect(await outcomeOf(joining(anyone, token))).toBe('link_expired');
  }
});
