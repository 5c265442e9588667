import { hash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { refusal } from '../../src-shared/contract/problem.ts';
import { Session } from '../../src-shared/session/session.ts';
import { Remembered } from '../../src-shared/session/state.ts';
import { HOUR, MINUTE, SECOND } from '../../src-shared/time/clock.ts';
import { manualClock } from '../support/clock.ts';

/** A session whose server is a script, so that a test can make it do anything at any moment. */
async function signedIn({ inactivity_interval = 2, password, ...policy } = {}) {
  const clock = manualClock();
  const server = { sent: [], generation: 0, failWith: null, refreshFailsWith: null, p0s: 0 };
  const computer = { activeAt: clock.now(), notices: [] };
  // The server's clock is a day behind, which must not matter.
  const metadata = () => {
    const iat = Math.floor(clock.now() / SECOND) - 86_400;
    return {
      uid: 'user',
      iat,
      at_exp: iat + 1800,
      heartbeat_interval: 10_000,
      session_duration: 30,
      inactivity_interval,
      inactivity_modal_timeout: 2,
      session_management: true,
      system_activity: false,
      refresh_threshold: 60_000,
      extended_session: false,
      session_management_version: 2,
      env: 'team',
      ...policy,
    };
  };
  const grant = () => ({
    access_token: `access ${server.generation}`,
    refresh_token: 'refresh',
    request_token: null,
    watch_token: server.generation === 0 ? 'watch' : null,
    session: metadata(),
  });
  async function send(name, input, { tokens }) {
    server.sent.push({ name, ...input.body });
    if (server.failWith) throw server.failWith;
    if (name === 'countNewP0s') return { json: async () => ({ count: server.p0s }) };
    if (name === 'refreshSession') {
      if (server.refreshFailsWith) throw server.refreshFailsWith;
      server.generation += 1;
      return { json: async () => grant() };
    }
    if (tokens.access_token !== `access ${server.generation}`)
      throw refusal('unauthenticated', 'Expired');
    return { json: async () => metadata() };
  }
  const vault = {
    stored: null,
    load: async () => vault.stored,
    save: async (credentials) => void (vault.stored = credentials),
    clear: async () => void (vault.stored = null),
  };
  const create = () =>
    new Session({
      clock,
      send,
      vault,
      onChange: () => {},
      stretch: async (typed, salt) => hash('sha256', salt + typed),
      systemIdleTime: () => clock.now() - computer.activeAt,
      notify: (message) => computer.notices.push(message),
    });
  const session = create();
  await session.begin(grant(), password);
  return {
    computer,
    grant,
    session,
    clock,
    server,
    vault,
    create,
    sentOf: (name) => server.sent.filter((it) => it.name === name),
    async pass(milliseconds) {
      for (let left = milliseconds; left > 0; left -= SECOND) {
        clock.advance(Math.min(left, SECOND));
        await setImmediate();
      }
    },
  };
}

test('a heartbeat every ten seconds says how long the user has been idle', async () => {
  const { session, pass, sentOf } = await signedIn();
  await pass(25 * SECOND);
  session.interact();
  await pass(5 * SECOND);
  expect(sentOf('sendHeartbeat').map((it) => it.idle_ms)).toEqual([10_000, 20_000, 5000]);
});

test('inactivity warns and then logs out, and only extending ends the warning', async () => {
  const { session, clock, pass, vault, sentOf, create } = await signedIn();
  await pass(2 * MINUTE - 1);
  expect(session.state.phase).toBe('active');
  await pass(1);
  expect(session.state).toMatchObject({ phase: 'warning', deadline: clock.now() + 2 * MINUTE });
  session.interact();
  expect(session.state.phase).toBe('warning');

  session.extend();
  await setImmediate();
  expect([session.state.phase, sentOf('sendHeartbeat').at(-1).idle_ms]).toEqual(['active', 0]);
  await pass(4 * MINUTE);
  expect(session.state).toEqual({ phase: 'signed-out', reason: 'session_timeout' });
  expect([vault.stored, sentOf('signOut').length]).toEqual([{ reason: 'session_timeout' }, 1]);

  const restarted = create();
  await restarted.restore();
  expect(restarted.state).toEqual(session.state);
});

test.for([
  [3 * MINUTE, 'check', 'warning'],
  [HOUR, 'check', 'signed-out'],
  [HOUR, 'interact', 'signed-out'],
  [HOUR, 'extend', 'signed-out'],
])('after %i ms asleep, %s finds the session %s', async ([slept, action, phase]) => {
  const { session, clock } = await signedIn();
  clock.sleep(slept);
  session[action]();
  expect(session.state.phase).toBe(phase);
});

test('the token is refreshed a minute before it expires', async () => {
  const { pass, sentOf, vault } = await signedIn({ inactivity_interval: 600 });
  await pass(29 * MINUTE - SECOND);
  expect(sentOf('refreshSession')).toHaveLength(0);
  await pass(MINUTE);
  expect([sentOf('refreshSession').length, vault.stored.access_token]).toEqual([1, 'access 1']);
});

test('calls that meet a 401 together share one refresh, and each is retried once', async () => {
  const { session, server, sentOf } = await signedIn();
  server.generation += 1;
  await Promise.all([1, 2, 3].map(() => session.send('getSession', {})));
  expect([sentOf('refreshSession').length, sentOf('getSession').length]).toEqual([1, 6]);
});

test('a refused refresh logs out', async () => {
  const { session, server, vault } = await signedIn();
  Object.assign(server, { generation: 1, refreshFailsWith: refusal('unauthenticated', 'No') });
  await expect(session.send('getSession', {})).rejects.toThrow('No');
  expect([session.state, vault.stored]).toEqual([
    { phase: 'signed-out', reason: 'session_ended' },
    null,
  ]);
});

test('an expired password logs out, and its dates alone are kept until the next sign-in', async () => {
  const { session, server, vault, create, grant } = await signedIn();
  const dates = { password_changed_at: '2026-01-01T00:00:00.000Z' };
  const refreshFailsWith = refusal('ERR_UPPE_001', 'No', { fields: dates });
  Object.assign(server, { generation: 1, refreshFailsWith });
  await expect(session.send('getSession', {})).rejects.toThrow('No');
  const expiry = { rule: 'No', dates };
  expect(Remembered.parse(vault.stored)).toEqual({ reason: 'password_expired', expiry });
  expect(vault.stored).not.toHaveProperty('refresh_token');

  const restarted = create();
  await restarted.restore();
  for (const { state } of [session, restarted])
    expect(state).toEqual({ phase: 'signed-out', reason: 'password_expired', expiry });
  await restarted.begin(grant());
  expect(vault.stored).not.toHaveProperty('expiry');
});

test('a network failure never ends a session, not even at a restart', async () => {
  const { session, server, pass, create, sentOf } = await signedIn({ inactivity_interval: 600 });
  server.failWith = refusal('unreachable', 'No route');
  await pass(31 * MINUTE);
  expect([session.state.phase, sentOf('refreshSession').length > 1]).toEqual(['active', true]);

  session.dispose();
  const restarted = create();
  await expect(restarted.restore()).rejects.toThrow('No route');
  server.failWith = null;
  await restarted.restore();
  expect(restarted.state.phase).toBe('active');
});

test('a refresh that lands after logging out does not bring the session back', async () => {
  const { session, clock, vault } = await signedIn({ inactivity_interval: 600 });
  clock.sleep(30 * MINUTE);
  session.check();
  await session.signOut();
  await setImmediate();
  expect([session.state.phase, vault.stored]).toEqual(['signed-out', null]);
});

test('after a time-out it says that a P0 has arrived, until the next sign-in', async () => {
  const { session, server, pass, computer, grant, sentOf } = await signedIn({ password: 'right' });
  await pass(5 * MINUTE);
  expect(session.state).toEqual({ phase: 'signed-out', reason: 'session_timeout' });
  expect(sentOf('signOut')).toEqual([{ name: 'signOut', timed_out: true }]);
  server.p0s = 1;
  await pass(MINUTE);
  expect(session.state.p0_count).toBe(1);
  expect(computer.notices).toEqual(['1 P0 incident has arrived while you were away.']);

  await session.begin(grant());
  await session.signOut();
  const asked = sentOf('countNewP0s').length;
  await pass(MINUTE);
  expect([sentOf('countNewP0s').length, session.state.p0_count]).toEqual([asked, undefined]);
});

test('without the server, inactivity locks, and only the password unlocks', async () => {
  const { session, server, pass, vault } = await signedIn({ password: 'right' });
  expect(JSON.stringify(vault.stored)).not.toContain('right');
  server.failWith = refusal('unreachable', 'No route');
  await pass(10 * MINUTE);
  session.interact();
  session.extend();
  await expect(session.unlock('wrong')).rejects.toThrow('The password is wrong.');
  await expect(session.send('getSession', {})).rejects.toThrow('Picket is locked.');
  expect(session.state).toEqual({ phase: 'locked', user_id: 'user' });
  await session.unlock('right');
  expect(session.state.phase).toBe('active');

  await pass(5 * MINUTE);
  expect(session.state.phase).toBe('locked');
  server.failWith = null;
  await pass(10 * SECOND);
  expect([session.state.reason, vault.stored]).toEqual([
    'session_timeout',
    { reason: 'session_timeout' },
  ]);
});

test('five wrong passwords end a locked session, even when sent together', async () => {
  const { session, server, pass, vault } = await signedIn({ password: 'right' });
  server.failWith = refusal('unreachable', 'No route');
  await pass(5 * MINUTE);
  await Promise.allSettled(
    ['1', '2', '3', '4', '5', 'right'].map((guess) => session.unlock(guess)),
  );
  expect([session.state.phase, vault.stored]).toEqual([
    'signed-out',
    { reason: 'session_timeout' },
  ]);
});

test.for([
  [true, 'active'],
  [false, 'signed-out'],
])(
  'with system_activity %s, work in another program leaves it %s',
  async ([system_activity, phase]) => {
    const { session, clock, pass, computer } = await signedIn({ system_activity });
    for (let minutes = 0; minutes < 6; minutes += 1) {
      computer.activeAt = clock.now();
      await pass(MINUTE);
    }
    expect(session.state.phase).toBe(phase);
    clock.sleep(HOUR);
    computer.activeAt = clock.now();
    session.check();
    expect(session.state.phase).toBe('signed-out');
  },
);

test.for([
  [0, 1],
  [1, 0],
  [2, 1],
])(
  'restarted under version %i, the next heartbeat makes %i refreshes',
  async ([version, refreshes]) => {
    const { session, create, pass, sentOf } = await signedIn({
      session_management_version: version,
    });
    session.dispose();
    await create().restore();
    await pass(10 * SECOND);
    expect(sentOf('refreshSession')).toHaveLength(refreshes);
  },
);

test('the flags switch the time-out off and move the refresh', async () => {
  const { session, pass, sentOf } = await signedIn({
    session_management: false,
    refresh_threshold: 15 * MINUTE,
  });
  await pass(15 * MINUTE - SECOND);
  expect([session.state.phase, sentOf('refreshSession').length]).toEqual(['active', 0]);
  await pass(10 * SECOND);
  expect(sentOf('refreshSession')).toHaveLength(1);
});
