import { expect, test } from 'vitest';
import { MINUTE } from '../../src-shared/time/clock.ts';
import { expectRefusal, PASSWORD, startAccounts } from '../support/accounts.ts';
import { startMailServer } from '../support/mail.ts';

test('an authenticator is asked for at sign-in, and each code and recovery code works once', async () => {
  const { person, signIn, enrol, world } = await startAccounts();
  const analyst = await person('analyst');
  const begin = (password) =>
    analyst.call('beginSecondFactor', { body: { kind: 'totp', password } });
  await expectRefusal(begin('guess'), 'wrong_password');
  await begin(PASSWORD);
  await expectRefusal(
    analyst.call('confirmSecondFactor', { body: { code: 'abc' } }),
    'wrong_code',
    { message: 'Invalid verification code.' },
  );
  await signIn(analyst.email);

  const { uri, key, code, recovery_codes } = await enrol(analyst);
  expect(uri).toMatch(
    new RegExp(`^otpauth://totp/Picket:analyst%40other.example\\?.*secret=${key}`),
  );
  const stored = await Promise.all(
    ['second_factors', 'recovery_codes'].map((it) =>
      world.db.read.selectFrom(it).selectAll().execute(),
    ),
  );
  expect(JSON.stringify(stored)).not.toMatch(
    new RegExp(`${key}|${recovery_codes[0].replaceAll('-', '-?')}`),
  );
  await expectRefusal(begin(PASSWORD), 'wrong_state');
  await expectRefusal(signIn(analyst.email), 'code_required', {
    fields: { second_factor: 'totp' },
  });

  for (const once of [code().replace(/^.../, '$& '), recovery_codes[0].toUpperCase()]) {
    const outcomes = await Promise.allSettled(
      [1, 2].map(() => signIn(analyst.email, { code: once })),
    );
    expect(outcomes.flatMap((it) => it.reason?.message ?? [])).toEqual(['Incorrect 2FA code.']);
  }
  expect(await analyst.call('getAccountSecurity', {})).toMatchObject({
    second_factor: 'totp',
    recovery_codes_left: 9,
  });
  await analyst.call('renewRecoveryCodes', { body: { password: PASSWORD } });
  await expectRefusal(signIn(analyst.email, { code: recovery_codes[1] }), 'wrong_code');
  await analyst.call('removeSecondFactor', { body: { password: PASSWORD } });
  await signIn(analyst.email);
});

test('the right password buys no more than five tries at the code', async () => {
  const { person, signIn, enrol, boss } = await startAccounts();
  const analyst = await person('analyst');
  const { code } = await enrol(analyst);
  for (let tries = 0; tries < 5; tries += 1) {
    await expectRefusal(signIn(analyst.email), 'code_required');
    await expectRefusal(signIn(analyst.email, { code: 'wrong' }), 'wrong_code');
  }
  await expectRefusal(signIn(analyst.email, { code: code() }), 'account_locked');

  const params = { org_id: boss.orgId, uid: analyst.userId };
  expect(await boss.call('getMemberSecurity', { params })).toEqual({
    refused: null,
    second_factor: 'totp',
  });
  await boss.call('resetSecondFactor', { params });
  expect((await boss.call('getMemberSecurity', { params })).second_factor).toBeNull();
  await expectRefusal(analyst.call('getSession', {}), 'unauthenticated');
});

test('a mailed code works once, for ten minutes; without mail a recovery code still does', async () => {
  const accounts = await startAccounts();
  const { person, signIn, clock } = accounts;
  const { email, call } = await person('analyst');
  const begin = () => call('beginSecondFactor', { body: { kind: 'email', password: PASSWORD } });
  await expectRefusal(begin(), 'mail_not_configured');
  const mail = await startMailServer(accounts);
  const mailed = async () => /\b\d{6}\b/.exec((await mail.next(email)).text)[0];
  const ask = (more) => expectRefusal(signIn(email), 'code_required', more);
  await begin();
  const { recovery_codes } = await call('confirmSecondFactor', { body: { code: await mailed() } });

  await ask({ fields: { second_factor: 'email' } });
  await ask();
  expect(mail.messages).toHaveLength(2);
  const stale = await mailed();
  await expectRefusal(signIn(email, { code: 'wrong' }), 'wrong_code', {
    message: 'Incorrect OTP.',
  });
  clock.sleep(10 * MINUTE);
  const expired = { message: 'Session expired, request a new OTP.' };
  await expectRefusal(signIn(email, { code: stale }), 'wrong_state', expired);
  await ask();
  const code = await mailed();
  await signIn(email, { code });
  await expectRefusal(signIn(email, { code }), 'wrong_state', expired);

  await mail.stop();
  await ask({ message: expect.stringContaining('could not be mailed') });
  await signIn(email, { code: recovery_codes[0] });
});
