/** The ways in which one customer could come to hold another's users. */
import { expect, test } from 'vitest';
import { expectRefusal, PASSWORD, startAccounts, tokenIn } from '../support/accounts.ts';
import { startMailServer } from '../support/mail.ts';
import { OWNER } from '../support/programs.ts';
import { newSamlProvider, postAnswer } from '../support/saml-provider.ts';
import { clientOf } from '../support/server.ts';
import { samlProvider, startSaml } from '../support/sso.ts';

const new_password = 'Chosen-by-admin-9';

const changesTo = (admin, org_id, uid) => [
  () => admin.call('resetSecondFactor', { params: { org_id, uid } }),
  () => admin.call('copyResetLink', { params: { org_id, uid } }),
  () => admin.call('changePassword', { params: { uid }, body: { new_password } }),
];

test('an asserted address never signs in an existing account, even from an approved domain', async () => {
  const { approve, person, bySso, link } = await startSaml();
  await approve('other.example', 'acme.example');
  const analyst = await person('analyst');
  for (const email of [analyst.email, OWNER.email]) {
    await expectRefusal(bySso({ sub: email, email }), 'sso_failed');
  }
  await link(analyst, 'a-1');
  expect((await bySso({ sub: 'a-1', email: OWNER.email })).userId).toBe(analyst.userId);
  await expectRefusal(link(await person('second'), 'a-1'), 'sso_failed');
  await analyst.call('unlinkSso', { params: { id: analyst.orgId } });
  await expectRefusal(bySso({ sub: 'a-1', email: analyst.email }), 'sso_failed');
});

test("a provider cannot take an address outside its organisation's approved domains", async () => {
  const { approve, bySso, boss, owner, params, world } = await startSaml();
  await expectRefusal(
    boss.call('approveSsoDomains', { params, body: { domains: ['acme.example'] } }),
    'forbidden',
  );
  await approve('other.example');
  for (const email of [
    'future@acme.example',
    'x@other.example.acme.example',
    'x@other.example@acme.example',
  ]) {
    await expectRefusal(bySso({ sub: 'x', email }), 'sso_failed');
  }
  expect(await world.db.read.selectFrom('users').select('id').execute()).toHaveLength(2);

  const own = { org_id: owner.orgId };
  const save = (name) =>
    owner.call('saveSso', { params: own, body: { settings: { ...samlProvider.settings, name } } });
  await expectRefusal(save('other'), 'invalid');
  await save('acme');
  await expectRefusal(
    owner.call('approveSsoDomains', { params: own, body: { domains: ['other.example'] } }),
    'invalid',
  );
});

test("one organisation's subject or answer is nothing at another's configuration", async () => {
  const { owner, boss, person, seat, link, start, finish } = await startSaml();
  const settings = { ...samlProvider.settings, name: 'acme' };
  await owner.call('saveSso', { params: { org_id: owner.orgId }, body: { settings } });
  const analyst = await person('analyst');
  await seat(analyst.userId, owner.orgId, 'admin');
  await link(analyst, 'a-1');
  await expectRefusal(finish(await start({ name: 'acme' }), { sub: 'a-1' }), 'sso_failed');
  const answer = samlProvider.answer((await start()).url, { sub: 'a-1' });
  expect(
    (await postAnswer({ ...answer, consumer: answer.consumer.replace(boss.orgId, owner.orgId) }))
      .status,
  ).toBe(403);
});

test('an SSO session reaches its organisation and subgroups only, even for provider staff', async () => {
  const { owner, boss, seat, link, bySso, subgroup } = await startSaml();
  const branch = await subgroup();
  await seat(owner.userId, boss.orgId, 'admin');
  await link(owner, 'o-1');
  const session = await bySso({ sub: 'o-1' });
  const list = (orgId) => session.call('listIncidents', { body: {} }, { orgId });
  expect([(await list(boss.orgId)).total, (await list(branch)).total]).toEqual([0, 0]);
  await expectRefusal(list(owner.orgId), 'no_org_access');
  await expectRefusal(session.call('setSessionPolicy', { body: {} }), 'forbidden');
  expect(JSON.stringify(await session.call('getSession', {}))).not.toContain(owner.orgId);
  expect((await session.call('listApiTokens', { query: {} })).items).toEqual([]);
  const token = { name: 'Wider', org: owner.orgId, rights: { incidents: 'read' } };
  await expectRefusal(session.call('createApiToken', { body: token }), 'no_org_access');
});

test('neither an SSO session nor a scoped token can manage the account', async () => {
  const { person, link, bySso, url, boss, params } = await startSaml();
  const admin = await person('admin', 'admin');
  await link(admin, 'a-1');
  const rights = { members: 'write', organisation: 'write' };
  const { token } = await admin.call('createApiToken', {
    body: { name: 'Admin', org: boss.orgId, rights },
  });
  const script = clientOf(url, token);
  const body = {
    password: PASSWORD,
    current_password: PASSWORD,
    new_password,
    kind: 'totp',
    code: '123456',
    org: boss.orgId,
  };
  const own = { ...params, uid: admin.userId, id: boss.orgId };
  for (const client of [await bySso({ sub: 'a-1' }), script]) {
    for (const name of [
      'changePassword',
      'beginSecondFactor',
      'confirmSecondFactor',
      'renewRecoveryCodes',
      'removeSecondFactor',
      'startSsoLink',
      'unlinkSso',
      'endSession',
      'copyResetLink',
      'resetSecondFactor',
    ]) {
      await expectRefusal(client.call(name, { params: own, body }), 'forbidden');
    }
    await expectRefusal(client.call('listSessions', {}), 'forbidden');
  }
  for (const change of changesTo(script, boss.orgId, (await person('analyst')).userId))
    await expectRefusal(change(), 'forbidden');
  await expectRefusal(
    script.call('saveSso', { params, body: { settings: samlProvider.settings, revision: 1 } }),
    'forbidden',
  );
});

test("an MSSP admin's SSO session cannot take an account that would open the customers", async () => {
  const { person, link, bySso, boss, owner, edit } = await startSaml();
  const [admin, analyst] = [await person('admin', 'admin'), await person('analyst')];
  await link(admin, 'a-1');
  const session = await bySso({ sub: 'a-1' });
  await session.call('copyResetLink', { params: { org_id: boss.orgId, uid: analyst.userId } });
  await edit((sql) =>
    sql.updateTable('organisations').set({ mssp_org_id: boss.orgId }).where('id', '=', owner.orgId),
  );
  for (const change of changesTo(session, boss.orgId, analyst.userId))
    await expectRefusal(change(), 'belongs_elsewhere');
  for (const change of changesTo(admin, boss.orgId, analyst.userId)) await change();
});

test('a new certificate or issuer does not give an admin the identities of others', async () => {
  const { person, seat, owner, boss, link, bySso, configure } = await startSaml();
  const [admin, analyst, roamer] = [
    await person('admin', 'admin'),
    await person('analyst'),
    await person('roamer'),
  ];
  await seat(roamer.userId, owner.orgId, 'audit');
  for (const [sub, client] of Object.entries({ boss, analyst, roamer })) await link(client, sub);
  const earlier = await bySso({ sub: 'boss' });

  const provider = newSamlProvider();
  await configure({ certificate: provider.settings.certificate }, admin);
  await expectRefusal(earlier.incidents(), 'unauthenticated');
  for (const sub of ['boss', 'roamer'])
    await expectRefusal(bySso({ sub }, { provider }), 'sso_failed');
  expect((await bySso({ sub: 'analyst' }, { provider })).userId).toBe(analyst.userId);
  expect((await configure({ issuer: 'urn:test:another' }, admin)).configuration.identities).toBe(0);
});

test('an admin cannot change the password or 2FA of someone who belongs elsewhere, or of the owner', async () => {
  const { person, seat, owner, boss, signIn } = await startAccounts();
  const [admin, analyst, roamer] = [
    await person('admin', 'admin'),
    await person('analyst'),
    await person('roamer'),
  ];
  await seat(roamer.userId, owner.orgId, 'audit');
  for (const { userId } of [roamer, boss]) {
    for (const change of changesTo(admin, boss.orgId, userId))
      await expectRefusal(change(), 'belongs_elsewhere');
  }
  for (const change of changesTo(analyst, boss.orgId, admin.userId))
    await expect(change()).rejects.toMatchObject({ status: 403 });
  await signIn(roamer.email);
  for (const change of changesTo(admin, boss.orgId, analyst.userId)) await change();
  await signIn(analyst.email, { password: new_password });
});

test('a copied reset link dies when its member joins another organisation, or its admin leaves', async () => {
  const { person, seat, owner, boss, visitor, edit } = await startAccounts();
  const [admin, first, second] = [
    await person('admin', 'admin'),
    await person('first'),
    await person('second'),
  ];
  const copy = async ({ userId: uid }) =>
    tokenIn((await admin.call('copyResetLink', { params: { org_id: boss.orgId, uid } })).link);
  const redeem = (token) => visitor.call('resetPassword', { body: { token, new_password } });
  const tokens = [await copy(first), await copy(second)];
  await seat(first.userId, owner.orgId, 'admin');
  await expectRefusal(redeem(tokens[0]), 'link_expired');
  await visitor.call('checkPasswordReset', { body: { token: tokens[1] } });
  await edit((sql) => sql.deleteFrom('memberships').where('user_id', '=', admin.userId));
  await expectRefusal(redeem(tokens[1]), 'link_expired');
});

test('a reset signs nobody in, and neither skips the second factor nor unlocks it', async () => {
  const accounts = await startAccounts();
  const { person, enrol, visitor, signIn } = accounts;
  const mail = await startMailServer(accounts);
  const analyst = await person('analyst');
  await enrol(analyst);
  for (let tries = 0; tries < 4; tries += 1)
    await expectRefusal(signIn(analyst.email, { code: 'wrong' }), 'wrong_code');
  await visitor.call('requestPasswordReset', { body: { email: analyst.email } });
  const token = tokenIn((await mail.next()).text);
  expect(await visitor.call('resetPassword', { body: { token, new_password } })).toEqual({
    done: true,
  });
  await expectRefusal(signIn(analyst.email, { password: new_password }), 'code_required');
  const guess = () => signIn(analyst.email, { password: new_password, code: 'wrong' });
  await expectRefusal(guess(), 'wrong_code');
  await expectRefusal(guess(), 'account_locked');
});
