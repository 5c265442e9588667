import { describe, expect, onTestFinished, test } from 'vitest';
import { MINUTE } from '../../src-shared/time/clock.ts';
import { expectRefusal, startAccounts } from '../support/accounts.ts';
import { startOidcProvider } from '../support/oidc-provider.ts';
import { codeIn, newSamlProvider, postAnswer } from '../support/saml-provider.ts';
import { newWorld, serveWorld } from '../support/server.ts';
import { samlProvider, startSaml } from '../support/sso.ts';

const NEWCOMER = { sub: 'n-1', email: 'Night@Other.example' };
const saying = (text) => ({ message: expect.stringMatching(text) });

describe('OpenID Connect', () => {
  test('a real provider is tested, admits a newcomer, and is reached only through the guard', async () => {
    const { boss, owner, visitor, edit, withGrant, subgroup, world } = await startAccounts();
    const params = { org_id: boss.orgId };
    const idp = await startOidcProvider((await boss.call('getSso', { params })).callback_url);
    onTestFinished(idp.stop);
    const save = (change, revision) =>
      boss.call('saveSso', {
        params,
        body: { settings: { ...idp.settings, default_role: 'audit', ...change }, revision },
      });
    const saved = await save();
    await expectRefusal(save(), 'duplicate', { message: 'Only one SSO configuration is allowed.' });
    const stored = await world.db.read.selectFrom('sso_configurations').selectAll().execute();
    expect(JSON.stringify([saved, stored])).not.toContain(idp.settings.client_secret);

    const startTest = () => boss.call('startSsoTest', { params, body: {} });
    const callBack = async (url) => fetch(await idp.visit(url), { redirect: 'manual' });
    const finish = async ({ url, verifier }) =>
      visitor.call('finishSso', { body: { code: codeIn(await callBack(url)), verifier } });
    await expectRefusal(startTest(), 'sso_failed', saying('private or reserved range'));
    await edit((sql) => sql.updateTable('workspace').set({ allowed_ranges: '["127.0.0.1/32"]' }));
    await expectRefusal(finish(await startTest()), 'sso_failed', saying('access_denied'));
    idp.person = { ...NEWCOMER, given_name: 'Night', family_name: 'Shift', email_verified: false };
    expect(await finish(await startTest())).toEqual({
      purpose: 'test',
      subject: 'n-1',
      email: null,
      grant: null,
    });

    await owner.call('approveSsoDomains', { params, body: { domains: ['Other.example'] } });
    const start = (more) =>
      visitor.call('startSsoSignIn', { body: { name: NEWCOMER.email, ...more } });
    await expectRefusal(finish(await start()), 'sso_failed', saying('No Picket account is linked'));
    idp.person.email_verified = true;
    const { url, verifier } = await start({ loopback_port: 50_000 });
    expect(new URL(url).searchParams.get('code_challenge_method')).toBe('S256');
    const back = await callBack(url);
    expect(back.headers.get('location')).toMatch(/^http:\/\/127\.0\.0\.1:50000\/\?code=/);
    const redeem = (proof) =>
      visitor.call('finishSso', { body: { code: codeIn(back), verifier: proof } });
    await expectRefusal(redeem((await start()).verifier), 'sso_failed');
    const { user } = await withGrant((await redeem(verifier)).grant).call('getSession', {});
    expect(user).toMatchObject({
      email: 'night@other.example',
      second_name: 'Shift',
      organization_user_roles_map: [{ org_id: boss.orgId, role: { name: 'audit' } }],
    });
    await expectRefusal(redeem(verifier), 'sso_failed');

    await save({ client_secret: undefined }, 1);
    expect((await finish(await start())).grant.session.uid).toBe(user.id);
    await save({ client_secret: 'mistyped' }, 2);
    await expectRefusal(finish(await startTest()), 'sso_failed', saying('invalid_client'));
    const moved = await save({ issuer: 'https://idp.test', client_secret: undefined }, 3);
    expect(moved.configuration).toMatchObject({
      has_client_secret: false,
      identities: 0,
      tested_at: null,
    });
    await expectRefusal(save({ issuer: 'http://idp.test' }, 4), 'invalid');
    await expectRefusal(save({}, 3), 'conflict');

    const branch = { org_id: await subgroup() };
    expect(await boss.call('getSso', { params: branch })).toEqual({ ...moved, inherited: true });
    await expectRefusal(
      boss.call('saveSso', { params: branch, body: { settings: idp.settings } }),
      'wrong_state',
    );
  });
});

describe('SAML', () => {
  test('a signed assertion signs in once, through any server of the team, and in time', async () => {
    const { start, approve, visitor, database, clock, url, boss, params, bySso, configure, edit } =
      await startSaml();
    await approve('other.example');
    const { callback_url, entity_id, metadata_url } = await boss.call('getSso', { params });
    const metadata = await (await fetch(metadata_url)).text();
    expect(metadata).toContain(`entityID="${entity_id}"`);
    expect(metadata).toContain(`Location="${callback_url}"`);

    const trip = await start();
    const answer = samlProvider.answer(trip.url, NEWCOMER);
    const second = await serveWorld(await newWorld(database, clock));
    const replies = await Promise.all(
      [url, second].map((server) =>
        postAnswer({ ...answer, consumer: answer.consumer.replace(url, server) }),
      ),
    );
    expect(replies.map((it) => it.status).sort()).toEqual([303, 403]);
    const code = codeIn(replies.find((it) => it.status === 303));
    const { grant } = await visitor.call('finishSso', { body: { code, verifier: trip.verifier } });

    const next = await start();
    const RelayState = new URL(next.url).searchParams.get('RelayState');
    const replayed = codeIn(await postAnswer({ ...answer, form: { ...answer.form, RelayState } }));
    await expectRefusal(
      visitor.call('finishSso', { body: { code: replayed, verifier: next.verifier } }),
      'sso_failed',
      saying('InResponseTo'),
    );
    const slow = samlProvider.answer((await start()).url, NEWCOMER);
    clock.sleep(10 * MINUTE);
    expect((await postAnswer(slow)).status).toBe(403);

    await expectRefusal(configure({ certificate: 'not one' }), 'invalid');
    await configure({
      default_role: 'audit',
      certificate: samlProvider.settings.certificate.replace(/-----.+-----|\s/g, ''),
    });
    expect((await bySso({ sub: 'n-1', email: 'renamed@other.example' })).userId).toBe(
      grant.session.uid,
    );
    await edit((sql) => sql.updateTable('organisations').set({ user_quota: 2 }));
    await expectRefusal(bySso({ sub: 'n-2', email: 'third@other.example' }), 'quota_exceeded');
    await edit((sql) =>
      sql.updateTable('memberships').set({ active: 0 }).where('user_id', '=', grant.session.uid),
    );
    await expectRefusal(bySso(NEWCOMER), 'sso_failed', saying('not an active member'));
  });

  test('an assertion that is unsigned, altered, stale or meant for another is refused', async () => {
    const { approve, bySso } = await startSaml();
    await approve('other.example');
    const swap = (pattern, text) => (xml) => xml.replace(pattern, text);
    const unsigned = swap(/<Signature[^]+<\/Signature>/, '');
    for (const [options, reason] of [
      [{ after: unsigned }, /signature/i],
      [{ after: swap('n-1', 'n-2') }, /signature/i],
      [
        { after: (xml) => unsigned(xml).replace('n-1', 'n-2').replace('ID="_', 'ID="_x') + xml },
        /multiple assertions/,
      ],
      [{ provider: newSamlProvider() }, /signature/i],
      [{ before: swap('urn:test:idp', 'urn:test:another') }, /issuer/i],
      [{ before: swap('urn:picket:sso', 'urn:another') }, /audience/i],
      [{ before: swap('/callback', '/elsewhere') }, /recipient/],
      [{ before: swap(/InResponseTo="[^"]+"/, '') }, /InResponseTo|answer this request/],
      [
        { before: swap(/NotOnOrAfter="\d+/g, 'NotOnOrAfter="2001') },
        /subject confirmation|expired/,
      ],
      [{ before: swap('persistent', 'transient') }, /transient/],
    ]) {
      await expectRefusal(bySso(NEWCOMER, options), 'sso_failed', saying(reason));
    }
    await bySso(NEWCOMER);
  });
});

test('a restricted login refuses a password, and leads an unlinked member through linking', async () => {
  const { boss, owner, params, person, signIn, start, finish, seat, withGrant, enrol } =
    await startSaml();
  const [analyst, roamer, coOwner] = [
    await person('analyst'),
    await person('roamer'),
    await person('co', 'owner'),
  ];
  await seat(roamer.userId, owner.orgId, 'audit');
  const { code } = await enrol(analyst);
  const restrict = () => boss.call('requireSso', { params, body: { requires_sso: true } });
  await expectRefusal(restrict(), 'wrong_state');
  await finish(await boss.call('startSsoTest', { params, body: {} }), { sub: 'boss' });
  await restrict();

  await expectRefusal(analyst.incidents(), 'login_method_restricted');
  const inside = (await signIn(roamer.email)).call(
    'listIncidents',
    { body: {} },
    { orgId: boss.orgId },
  );
  await expectRefusal(inside, 'login_method_restricted');
  expect(await (await signIn(coOwner.email)).incidents()).toEqual([]);
  await expectRefusal(signIn(analyst.email), 'code_required');
  const refused = () => signIn(analyst.email, { code: code() }).catch((error) => error.problem);
  const { fields } = await refused();
  const session = withGrant((await finish(await start(fields), { sub: 'a-1' })).grant);
  expect([session.userId, await session.incidents()]).toEqual([analyst.userId, []]);
  await expectRefusal(start(fields), 'link_expired');
  expect(await refused()).toEqual({
    code: 'login_method_restricted',
    message: expect.any(String),
    fields: { name: 'other' },
  });

  await boss.call('removeSso', { params });
  await expectRefusal(session.incidents(), 'unauthenticated');
  expect(await analyst.incidents()).toEqual([]);
});
