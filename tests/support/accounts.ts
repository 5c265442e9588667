/** People with passwords, for the tests of signing in. */
import { TOTP } from 'otpauth';
import { expect } from 'vitest';
import { addMember, createUser } from '../../src-server/members/commands.ts';
import { hashPassword } from '../../src-server/session/passwords.ts';
import { commandIn } from '../../src-server/storage/command.ts';
import { OWNER } from './programs.ts';
import { clientOf, refusedWith, startWorkspace } from './server.ts';

export const PASSWORD = OWNER.password;

export const expectRefusal = (promise, code, more) =>
  expect(promise).rejects.toMatchObject(refusedWith(code, more));

export const tokenIn = (text) => /#token=([\w-]+)/.exec(text)[1];

/** A workspace whose `owner` is the provider, with a customer of which `boss` is the owner. */
export async function startAccounts() {
  const workspace = await startWorkspace({ jobs: false });
  const { world, url, clock, owner } = workspace;
  await owner.call('setSessionPolicy', { body: { session_management: false } });
  const boss = await workspace.addStranger();
  const visitor = clientOf(url, null);
  const passwordHash = await hashPassword(PASSWORD);
  const edit = (work) => world.db.write('test', ({ sql }) => work(sql).execute());
  const withGrant = (grant) => ({
    ...clientOf(url, grant.access_token, { userId: grant.session.uid }),
    grant,
  });
  const seat = (userId, orgId, role) =>
    world.db.write('test', (tx) =>
      addMember(commandIn(tx, { now: clock.now(), orgId, userId: null }), userId, role),
    );
  const signIn = async (email, more) =>
    withGrant(await visitor.call('signIn', { body: { email, password: PASSWORD, ...more } }));

  return {
    ...workspace,
    boss,
    visitor,
    edit,
    seat,
    signIn,
    withGrant,
    refresh: ({ grant: { refresh_token } }) =>
      visitor.call('refreshSession', { body: { refresh_token } }),
    /** A member of the customer, signed in. */
    async person(name, role = 'org-user', orgId = boss.orgId) {
      const email = `${name}@other.example`;
      const userId = await world.db.write('test', ({ sql }) =>
        createUser(sql, clock.now(), { email, first_name: '', second_name: '', passwordHash }),
      );
      await seat(userId, orgId, role);
      return { ...(await signIn(email)), email, orgId };
    },
    subgroup: async () =>
      (
        await boss.call('createSubgroup', {
          params: { org_id: boss.orgId },
          body: { name: 'Branch' },
        })
      ).id,
    /** Turns an authenticator on. `code()` moves to the next step and gives its code. */
    async enrol(client) {
      const { authenticator } = await client.call('beginSecondFactor', {
        body: { kind: 'totp', password: PASSWORD },
      });
      const code = () => {
        clock.sleep(30_000);
        return new TOTP({ secret: authenticator.key }).generate({ timestamp: clock.now() });
      };
      const { recovery_codes } = await client.call('confirmSecondFactor', {
        body: { code: code() },
      });
      return { ...authenticator, code, recovery_codes };
    },
  };
}
