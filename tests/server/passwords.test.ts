import { expect, test } from 'vitest';
import { hashPassword } from '../../src-server/session/passwords.ts';
import { NewPassword, SPECIAL_CHARACTERS } from '../../src-shared/members/member.ts';
import { DAY, HOUR, MINUTE } from '../../src-shared/time/clock.ts';
import { expectRefusal, PASSWORD, startAccounts, tokenIn } from '../support/accounts.ts';
import { startMailServer } from '../support/mail.ts';
import { OWNER } from '../support/programs.ts';
import { clientOf, SECRETS } from '../support/server.ts';

const NEW = 'Another-horse-8';

test('the special characters are those listed, and a stored password without one still signs in', async () => {
  const latin = Array.from({ length: 256 }, (_, code) => String.fromCodePoint(code));
  const accepted = latin.filter((it) => NewPassword.safeParse(`Password1${it}`).success);
  expect(accepted.join('')).toBe(SPECIAL_CHARACTERS);

  const { person, signIn, edit } = await startAccounts();
  const { email, userId } = await person('analyst');
  const password = 'Unlisted£123';
  const password_hash = await hashPassword(password);
  await edit((sql) => sql.updateTable('users').set({ password_hash }).where('id', '=', userId));
  expect((await signIn(email, { password })).userId).toBe(userId);
});

test('a password change needs the old one, and ends every session and stream at once', async () => {
  const { person, signIn, refresh, world } = await startAccounts();
  const analyst = await person('analyst');
  const elsewhere = await signIn(analyst.email);
  const stream = await elsewhere.send('streamChanges', {});
  const change = (body) =>
    analyst.call('changePassword', { params: { uid: analyst.userId }, body });

  await expectRefusal(change({ new_password: NEW }), 'invalid');
  await expectRefusal(change({ current_password: 'guess', new_password: NEW }), 'wrong_password');
  for (const new_password of [
    'Sh0rt!',
    'no-capital-1',
    'No-digit-here',
    'NoSpecial123',
    'Unlisted£123',
    PASSWORD,
  ]) {
    await expectRefusal(change({ current_password: PASSWORD, new_password }), 'invalid');
  }
  await change({ current_password: PASSWORD, new_password: NEW });

  expect(await stream.text()).not.toContain('data:');
  await expectRefusal(analyst.call('getSession', {}), 'unauthenticated');
  await expectRefusal(refresh(elsewhere), 'unauthenticated', {
    fields: { reason: 'password_changed' },
  });
  await expectRefusal(signIn(analyst.email), 'wrong_credentials');
  await signIn(analyst.email, { password: NEW });
  const user = await world.db.read
    .selectFrom('users')
    .selectAll()
    .where('id', '=', analyst.userId)
    .executeTakeFirst();
  expect(user).toMatchObject({
    password_hash: expect.stringMatching(/^\$argon2id\$/),
    last_signed_in_at: world.clock.now(),
  });
});

test('the strictest policy expires a password at refresh and sign-in, and remembers old ones', async () => {
  const { boss, owner, person, seat, subgroup, signIn, refresh, clock } = await startAccounts();
  const set = (client, body, org_id = client.orgId) =>
    client.call('setPasswordPolicy', { params: { org_id }, body });
  const branch = await subgroup();
  await set(boss, { rotate_password: true, password_rotate_days: 30 });
  await set(owner, { password_rotate_days: 5, reuse_password: 3 });
  await expectRefusal(set(boss, { rotate_password: false }, branch), 'wrong_state');
  expect(await boss.call('getPasswordPolicy', { params: { org_id: branch } })).toEqual({
    rotate_password: true,
    password_rotate_days: 30,
    reuse_password: 1,
    inherited: true,
  });
  const analyst = await person('analyst', 'org-user', branch);
  await seat(analyst.userId, owner.orgId, 'audit');

  clock.sleep(30 * DAY - 1);
  const late = await signIn(analyst.email);
  clock.sleep(1);
  const message =
    'Your password has expired. It must be changed every 30 days, and cannot repeat your last 3 passwords.';
  await expectRefusal(refresh(late), 'ERR_UPPE_001', { message });
  await expectRefusal(late.call('getSession', {}), 'unauthenticated');
  await expectRefusal(signIn(analyst.email), 'ERR_UPPE_001', { message });
  await expectRefusal(
    signIn(analyst.email, { password: 'guess', new_password: NEW }),
    'wrong_credentials',
  );

  const renew = (password, new_password) => signIn(analyst.email, { password, new_password });
  await renew(PASSWORD, `${NEW}a`);
  await renew(`${NEW}a`, `${NEW}b`);
  await expectRefusal(renew(`${NEW}b`, PASSWORD), 'invalid');
  await renew(`${NEW}b`, `${NEW}c`);
  await renew(`${NEW}c`, PASSWORD);
  await refresh(await signIn(analyst.email));
});

test('parallel guesses get five tries, and an unknown address locks in the same way', async () => {
  const { person, signIn, clock, edit } = await startAccounts();
  const { email } = await person('analyst');
  const guess = async (address) => {
    const tries = Array.from({ length: 12 }, () =>
      signIn(address, { password: 'guess' }).catch((error) => JSON.stringify(error.problem)),
    );
    return (await Promise.all(tries)).sort();
  };
  const answers = await guess(email);
  expect(answers.filter((it) => it.includes('wrong_credentials'))).toHaveLength(5);
  expect(answers.filter((it) => it.includes('Account temporarily locked'))).toHaveLength(7);
  expect(await guess('nobody@other.example')).toEqual(answers);

  clock.sleep(15 * MINUTE - 1);
  await expectRefusal(signIn(email), 'account_locked');
  clock.sleep(1);
  await signIn(email);
  expect(await guess(email)).toEqual(answers);
  await edit((sql) => sql.updateTable('users').set({ locked_until: null, failed_attempts: 0 }));
  await signIn(email);
});

test('a mailed reset link works once, for an hour, and says nothing of who has an account', async () => {
  const accounts = await startAccounts();
  const { visitor, person, signIn, clock, edit } = accounts;
  const analyst = await person('analyst');
  const request = (email) => visitor.call('requestPasswordReset', { body: { email } });
  const redeem = (token, new_password = NEW) =>
    visitor.call('resetPassword', { body: { token, new_password } });
  await expectRefusal(request(analyst.email), 'mail_not_configured');
  const mail = await startMailServer(accounts);
  const mailed = async () => {
    expect(await request('nobody@other.example')).toEqual(await request(analyst.email));
    return tokenIn((await mail.next(analyst.email)).text);
  };

  const stale = await mailed();
  await request(analyst.email);
  clock.sleep(HOUR);
  await expectRefusal(redeem(stale), 'link_expired');
  const token = await mailed();
  expect(await visitor.call('checkPasswordReset', { body: { token } })).toEqual({
    email: analyst.email,
  });
  await expectRefusal(redeem(token, PASSWORD), 'invalid');
  const outcomes = await Promise.allSettled([redeem(token), redeem(token)]);
  expect(outcomes.map((it) => it.status).sort()).toEqual(['fulfilled', 'rejected']);
  await signIn(analyst.email, { password: NEW });

  const toOldAddress = await mailed();
  await edit((sql) =>
    sql.updateTable('users').set({ email: 'moved@other.example' }).where('id', '=', analyst.userId),
  );
  await expectRefusal(redeem(toOldAddress, `${NEW}a`), 'link_expired');
  // Of seven requests, three were for nobody and one came within a minute of the last.
  expect(mail.messages.flatMap((it) => it.recipients)).toEqual(Array(3).fill(analyst.email));
});

test("only the workspace's own secret recovers the owner's account", async () => {
  const { url, owner, signIn, enrol } = await startAccounts();
  await enrol(owner);
  const recover = (client, more) =>
    client.call('recoverAccount', { body: { new_password: NEW, ...more } });
  await expectRefusal(recover(owner), 'forbidden');
  await expectRefusal(recover(clientOf(url, SECRETS.setup_secret)), 'unauthenticated');
  const command = clientOf(url, SECRETS.secret);
  await expectRefusal(recover(command, { email: 'nobody@acme.example' }), 'not_found');
  expect(await recover(command)).toEqual({ email: OWNER.email, has_second_factor: true });
  await expectRefusal(signIn(OWNER.email, { password: NEW }), 'code_required');
  await recover(command, { remove_second_factor: true });
  await signIn(OWNER.email, { password: NEW });
});
