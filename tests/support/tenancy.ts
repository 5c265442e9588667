/** A server with several customers. `provider` is the admin who set it up. */
import { expect, onTestFinished } from 'vitest';
import { addMember, createUser } from '../../src-server/members/commands.ts';
import { issueApiToken } from '../../src-server/session/sessions.ts';
import { commandIn } from '../../src-server/storage/command.ts';
import { followChanges } from '../../src-shared/changes/follow.ts';
import { systemClock } from '../../src-shared/time/clock.ts';
import { clientOf, eventually, startWorkspace } from './server.ts';

export const PASSWORD = 'Joined-by-l1nk';

export async function startProvider(options) {
  const workspace = await startWorkspace(options);
  const { world, url, owner: provider } = workspace;

  const seat = (orgId, userId, role) =>
    world.db.write(orgId, (tx) =>
      addMember(commandIn(tx, { now: world.clock.now(), orgId, userId: null }), userId, role),
    );

  /** A new user with a seat, whose address is `name@users.example`. */
  async function hire(orgId, role, name, providerRole) {
    const email = `${name.toLowerCase().replaceAll(' ', '-')}@users.example`;
    const user = { email, first_name: name, second_name: '', passwordHash: null, providerRole };
    const [userId, token] = await world.db.write('test', async ({ sql }) => {
      const id = await createUser(sql, world.clock.now(), user);
      return [id, await issueApiToken(sql, world.clock.now(), id)];
    });
    await seat(orgId, userId, role);
    return clientOf(url, token, { orgId, userId, email });
  }

  /** A new organisation's owner. */
  async function customer(name, terms = {}) {
    const { id } = await provider.call('createCustomer', { body: { name, ...terms } });
    return hire(id, 'owner', `${name} Owner`);
  }

  return {
    ...workspace,
    provider,
    seat,
    hire,
    customer,
    anyone: clientOf(url, null),
    setTerms: (org_id, body) => provider.call('editCustomer', { params: { org_id }, body }),
    async signIn(email, password = PASSWORD) {
      const grant = await clientOf(url, null).call('signIn', { body: { email, password } });
      return clientOf(url, grant.access_token, { userId: grant.session.uid, email });
    },
  };
}

export const addSubgroup = async (admin, name, org_id = admin.orgId) =>
  (await admin.call('createSubgroup', { params: { org_id }, query: {}, body: { name } })).id;

export const accessOf = (client, org_id = client.orgId) =>
  client.call('getAccess', { params: { org_id, uid: client.userId } });

export const inviteTo = (admin, email, role_id = 'org-user', org_id = admin.orgId) =>
  admin.call('inviteMember', { params: { org_id }, body: { email, role_id } });

export const tokenOf = (link) => /#(pki_\S+)/.exec(link)[1];

export const grants = (statuses) => ({
  permissions: Object.entries(statuses).map(([key, status]) => ({ menu_item: { key }, status })),
});

/** The code of the refusal, or `ok`. */
export const outcomeOf = (attempt) =>
  attempt.then(
    () => 'ok',
    (error) => error.problem?.code ?? Promise.reject(error),
  );

/** Follows a client's event stream until the test ends. */
export async function listen({ send }) {
  const stop = new AbortController();
  onTestFinished(() => stop.abort());
  const heard = { changes: [], connected: false, stop: () => stop.abort() };
  void followChanges({
    clock: systemClock,
    send,
    signal: stop.signal,
    onChanges: (changes) => heard.changes.push(...changes),
    onConnected: (connected) => (heard.connected = connected),
  });
  await eventually(() => expect(heard.connected).toBe(true));
  return heard;
}

/** A new token for someone, confined by their `scope`. */
export async function newClient({ world, url }, { userId, scope }) {
  const token = await world.db.write(userId, ({ sql }) =>
    issueApiToken(sql, world.clock.now(), userId, scope),
  );
  return clientOf(url, token);
}
