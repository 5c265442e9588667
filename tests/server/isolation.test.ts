/** Generated from the table of calls, so that a call is tried from the day that it is added. */
import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { issueApiToken } from '../../src-server/session/sessions.ts';
import { attempt, CALLS, furnished, rewritten } from '../isolation/attempts.ts';
import { forgetful, idsIn } from '../isolation/database.ts';
import { unzipped } from '../support/documents.ts';
import { clientOf, csv, eventually, serveWorld } from '../support/server.ts';
import { addSubgroup, listen } from '../support/tenancy.ts';

const withPermission = (...kinds) =>
  CALLS.filter(({ permission }) => kinds.includes(permission.kind));
const GUARDED = CALLS.filter(({ permission }) => permission.kind !== 'anyone');
const IN_ORGANISATION = withPermission('read', 'write');

/** Adding to either list is a decision, and so it is made here. */
const NEED_NO_TOKEN = [
  'checkPasswordReset',
  'countNewP0s',
  'finishSso',
  'getWorkspace',
  'joinByInvitation',
  'listDepartments',
  'listJobTitles',
  'lookAtInvitation',
  'refreshSession',
  'requestPasswordReset',
  'resetPassword',
  'signIn',
  'startSsoSignIn',
];
const READS_THAT_STORE_THE_CALLERS_OWN = [
  'appendToRecording',
  'exportCustomer',
  'forgetPageVisits',
  'markIncidentRead',
  'recordPageVisit',
  'requestActivityReport',
  'requestDemo',
  'requestReport',
  'startRecording',
];
const READS = withPermission('read').filter(
  ({ name }) => !READS_THAT_STORE_THE_CALLERS_OWN.includes(name),
);

const changesBetween = (before, after) => [...before.symmetricDifference(after)];

test('the examples are good: each call works for whoever has the right to it', async () => {
  const { world, owner, provider, inputOf, examples } = await furnished();
  const url = await serveWorld(forgetful(world));
  const faults = [];
  for (const call of GUARDED.filter(({ permission }) => permission.kind !== 'launcher')) {
    const { token } = call.permission.kind.startsWith('provider') ? provider : owner;
    const { code, text } = await attempt(
      clientOf(url, token),
      call,
      inputOf(call, owner.orgId),
      owner.orgId,
    );
    if (code !== (examples[call.name]?.answers ?? 'ok') && code !== 'wrong_state')
      faults.push(`${call.name}: ${text}`);
  }
  expect(faults).toEqual([]);
  expect(Object.keys(examples).filter((name) => CALLS.every((call) => call.name !== name))).toEqual(
    [],
  );
});

test('with no token, or a made-up one, no call gives or changes anything', async () => {
  const { url, owner, inputOf, readRows, rows } = await furnished();
  expect(
    withPermission('anyone')
      .map(({ name }) => name)
      .sort(),
  ).toEqual(NEED_NO_TOKEN);
  for (const token of [null, 'pka_made-up']) {
    for (const call of GUARDED) {
      const { code } = await attempt(
        clientOf(url, token),
        call,
        inputOf(call, owner.orgId),
        owner.orgId,
      );
      expect(code, call.name).toBe('unauthenticated');
    }
  }
  expect(changesBetween(rows, await readRows())).toEqual([]);
  for (const call of withPermission('anyone')) {
    const guessed = rewritten(inputOf(call, owner.orgId), (text) =>
      text.replace(/"(pk\w+?)_/g, '"$1_guess'),
    );
    const { status, text } = await attempt(clientOf(url, null), call, guessed, owner.orgId);
    expect([call.name, status < 500, /private/i.test(text)]).toEqual([call.name, true, false]);
  }
});

/** People with no right to the customer's records. `knows` is what they rightly know of it. */
const OUTSIDERS = {
  ...Object.fromEntries(
    ['owner', 'admin', 'org-user', 'audit'].map((role) => [
      `another organisation's ${role}`,
      async ({ customer, hire }) => hire((await customer('Other')).orgId, role, 'Outsider'),
    ]),
  ),
  "another customer's MSSP": async ({ customer }) => {
    const mssp = await customer('Watch', { status: 'mssp' });
    return { ...mssp, orgId: await addSubgroup(mssp, 'Other') };
  },
  "a subgroup's admin": async ({ owner, hire }) => ({
    ...(await hire(await addSubgroup(owner, 'Branch'), 'admin', 'Outsider')),
    knows: [owner.orgId, owner.userId],
    inherits: ['getSso'],
  }),
  'a disabled member': async ({ owner, customer, seat }) => {
    const other = await customer('Other');
    await seat(owner.orgId, other.userId, 'admin');
    await owner.call('editMember', {
      params: { org_id: owner.orgId, uid: other.userId },
      body: { active: false },
    });
    return other;
  },
  "a member whose session is another organisation's": async ({ owner, customer, seat }) => {
    const other = await customer('Other');
    await seat(owner.orgId, other.userId, 'owner');
    return { ...other, scope: other.orgId, signsOutOf: [owner.orgId] };
  },
};

/** Some calls end the caller's own session, so each gets a new one. */
async function newClient({ world, url }, { userId, scope = null }) {
  const token = await world.db.write(userId, async ({ sql }) => {
    const issued = await issueApiToken(sql, world.clock.now(), userId);
    await sql
      .updateTable('sessions')
      .set({ scope_org_id: scope })
      .where('user_id', '=', userId)
      .execute();
    return issued;
  });
  return clientOf(url, token);
}

test.each(Object.keys(OUTSIDERS))('no call leaks to, or writes for, %s', async (who) => {
  const server = await furnished();
  const { owner, inputOf, readRows, rows } = server;
  const outsider = await OUTSIDERS[who](server);
  const secret = server.ids.difference(new Set(outsider.knows));
  const before = await readRows();
  const faults = [];
  let client = await newClient(server, outsider);

  function inspect(what, text, input = {}) {
    const leaked = idsIn(text)
      .intersection(secret)
      .difference(idsIn(JSON.stringify(input)));
    if (leaked.size > 0 || /private/i.test(text))
      faults.push(`${what} leaks: ${text.slice(0, 300)}`);
  }

  // First with the customer named, and then at home with the ids of the customer's records.
  for (const orgId of [owner.orgId, outsider.orgId]) {
    for (const call of GUARDED) {
      const given = inputOf(call, orgId);
      const input = READS.includes(call)
        ? given
        : rewritten(given, (text) => text.replace(/private/gi, 'guessed'));
      const { status, code, text } = await attempt(client, call, input, orgId);
      const mustRefuse =
        call.permission.kind !== 'signed-in' &&
        (orgId === owner.orgId || !IN_ORGANISATION.includes(call));
      if (status >= 500 || (mustRefuse && status !== 403 && status !== 401))
        faults.push(`${call.name} answers ${code}`);
      if (orgId === owner.orgId || !outsider.inherits?.includes(call.name))
        inspect(call.name, text, input);
      if (call.permission.kind === 'signed-in' && call.method !== 'GET')
        client = await newClient(server, outsider);
    }
  }

  // Every file that they got a job to make: reports, activity and their organisation's export.
  const jobs = await server.world.db.read
    .selectFrom('jobs')
    .select('id')
    .where('created_by', '=', outsider.userId)
    .execute();
  expect(jobs.length).toBeGreaterThan(0);
  for (const params of jobs) {
    const options = { orgId: outsider.orgId };
    await eventually(async () =>
      expect((await client.call('getJob', { params }, options)).state).toBe('done'),
    );
    const response = await client.send('downloadJobFile', { params }, options);
    inspect('A file', unzipped(await response.arrayBuffer()));
  }

  const after = await readRows();
  const mentions = secret.difference(new Set(outsider.signsOutOf));
  for (const row of rows.intersection(before).difference(after)) faults.push(`Changed: ${row}`);
  for (const row of after.difference(before)) {
    const earlier = [...before].find((old) => old.slice(0, 60) === row.slice(0, 60)) ?? '';
    if (idsIn(row).difference(idsIn(earlier)).intersection(mentions).size > 0)
      faults.push(`Stored: ${row}`);
  }

  const heard = await listen(client);
  await owner.import(csv({ host: 'more.private.example' }));
  await server.setTerms(outsider.orgId, { name: 'Last change' });
  await eventually(() =>
    expect(heard.changes).toContainEqual({ org_id: outsider.orgId, kind: 'access', id: null }),
  );
  inspect('The event stream', JSON.stringify(heard.changes));
  if (heard.changes.some(({ org_id }) => org_id === owner.orgId))
    faults.push('The event stream tells of changes');
  expect(faults).toEqual([]);
});

test("no list, search or count depends on another organisation's records, or tells that they exist", async () => {
  const { owner, customer, hire, inputOf, ids } = await furnished();
  const other = await customer('Other');
  await other.import(csv({ host: 'own.example' }));
  const calls = [...READS, ...withPermission('signed-in').filter(({ method }) => method === 'GET')];
  async function answers(disguise = (text) => text, unmask = (text) => text) {
    const all = {};
    for (const call of calls) {
      const { code, text } = await attempt(
        other,
        call,
        rewritten(inputOf(call, other.orgId), disguise),
        other.orgId,
      );
      all[call.name] = `${code} ${unmask(text)}`;
    }
    return all;
  }
  const first = await answers();

  await owner.import(
    csv({ host: 'own.example' }, { host: 'own.example', module: 'dns', magnitude: 'high' }),
  );
  await owner.call('addAsset', { body: { value: 'own.example' } });
  await hire(await addSubgroup(owner, 'Branch'), 'admin', 'Newcomer');
  expect(await answers()).toEqual(first);

  const unknown = [...ids].map((id) => [id, randomUUID()]);
  const swap = (from, to) => (text) =>
    unknown.reduce((result, pair) => result.replaceAll(pair[from], pair[to]), text);
  expect(await answers(swap(0, 1), swap(1, 0))).toEqual(first);
});

const NOT_FOR_ANALYSTS = ({ kind, menu }) =>
  menu === 'activity' || (kind === 'write' && ['members', 'organisation'].includes(menu));
const WRITES = ({ kind }) => kind === 'write';

/** People who may enter, with the permissions that each must be refused. */
const INSIDERS = {
  admin: [({ owner, hire }) => hire(owner.orgId, 'admin', 'Insider'), () => false],
  analyst: [({ owner, hire }) => hire(owner.orgId, 'org-user', 'Insider'), NOT_FOR_ANALYSTS],
  auditor: [({ owner, hire }) => hire(owner.orgId, 'audit', 'Insider'), WRITES],
  "expired organisation's owner": [
    ({ owner, setTerms }) => setTerms(owner.orgId, { expiry_date: '2020-01-01' }).then(() => owner),
    WRITES,
  ],
  partner: [
    ({ examples, hire }) => hire(examples.setPartner.params.partner_id, 'owner', 'Insider'),
    ({ kind, menu }) => kind === 'write' || !['access', 'incidents', 'events'].includes(menu),
  ],
  'provider analyst': [
    ({ provider, hire }) => hire(provider.orgId, 'audit', 'Insider', 'analyst'),
    NOT_FOR_ANALYSTS,
  ],
  'provider auditor': [
    ({ provider, hire }) => hire(provider.orgId, 'audit', 'Insider', 'auditor'),
    WRITES,
  ],
};

test.each(Object.keys(INSIDERS))(
  'the %s is refused all that is beyond the role, and no read writes',
  async (who) => {
    const server = await furnished();
    const { owner, inputOf, readRows } = server;
    const [join, isBeyond] = INSIDERS[who];
    const client = await join(server);
    const before = await readRows();
    const faults = [];
    for (const call of [
      ...IN_ORGANISATION,
      ...withPermission('provider-admin', 'provider-staff'),
    ]) {
      const { kind } = call.permission;
      const mustRefuse = IN_ORGANISATION.includes(call)
        ? isBeyond(call.permission) || (call.name === 'exportCustomer' && !/admin|owner/.test(who))
        : kind === 'provider-admin' || !who.startsWith('provider');
      if (!mustRefuse && !READS.includes(call) && kind !== 'provider-staff') continue;
      const { status, code } = await attempt(client, call, inputOf(call, owner.orgId), owner.orgId);
      if (mustRefuse ? status !== 403 : status >= 500) faults.push(`${call.name} answers ${code}`);
    }
    expect([...faults, ...changesBetween(before, await readRows())]).toEqual([]);
  },
);

test('a path and a linked_org_id that disagree are refused', async () => {
  const { provider, owner, inputOf } = await furnished();
  for (const call of IN_ORGANISATION.filter(
    ({ path, permission }) => path.includes('{org_id}') || permission.orgParam,
  )) {
    const { text } = await attempt(provider, call, inputOf(call, owner.orgId), provider.orgId);
    expect(text, call.name).toContain('different organisations');
  }
});
