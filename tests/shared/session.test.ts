import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { refusal } from '../../src-shared/contract/problem.ts';
import { Session } from '../../src-shared/session/session.ts';
import { HOUR, MINUTE, SECOND } from '../../src-shared/time/clock.ts';
import { manualClock } from '../support/clock.ts';

/** A session whose server is a script, so that a test can make it do anything at any moment. */
async function signedIn({ inactivity_interval = 2 } = {}) {
  const clock = manualClock();
  const server = { sent: [], generation: 0, failWith: null, refreshFailsWith: null };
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
      env: 'team',
    };
  };
  const grant = () => ({
    access_token: `access ${server.generation}`,
    refresh_token: 'refresh',
    request_token: null,
    session: metadata(),
  });
  async function send(name, input, { tokens }) {
    server.sent.push({ name, ...input.body });
    if (server.failWith) throw server.failWith;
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
  const create = () => new Session({ clock, send, vault, onChange: () => {} });
  const session = create();
  await session.begin(grant());
  return {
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
  const { session, clock, pass, vault, sentOf } = await signedIn();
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
  expect([vault.stored, sentOf('signOut').length]).toEqual([null, 1]);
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

test.for([
  ['unauthenticated', 'session_ended'],
  ['ERR_UPPE_001', 'password_expired'],
])('a refresh refused with %s logs out', async ([code, reason]) => {
  const { session, server, vault } = await signedIn();
  Object.assign(server, { generation: 1, refreshFailsWith: refusal(code, 'No') });
  await expect(session.send('getSession', {})).rejects.toThrow('No');
  expect([session.state, vault.stored]).toEqual([{ phase: 'signed-out', reason }, null]);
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
