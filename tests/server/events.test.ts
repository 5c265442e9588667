import { describe, expect, test } from 'vitest';
import { changeEvents } from '../../src-server/events/change.ts';
import { findEvents } from '../../src-server/events/queries.ts';
import { takeInEvents } from '../../src-server/intake/pipeline.ts';
import { normaliseEvent } from '../../src-server/intake/normalise.ts';
import { createKeyring } from '../../src-server/operations/keys/keyring.ts';
import { runCommand } from '../../src-server/storage/command.ts';
import { HOUR } from '../../src-shared/time/clock.ts';
import { rowReader } from '../isolation/database.ts';
import { csv, refusedWith, startWorkspace } from '../support/server.ts';
import { accessOf, addSubgroup, grants, outcomeOf } from '../support/tenancy.ts';

const get = (client, { id }) => client.call('getEvent', { params: { id } });
const edit = (client, { id, revision }, change) =>
  client.call('editEvent', { params: { id }, body: { revision, ...change } });
const incidentOf = (client, { incident_id: id }) => client.call('getIncident', { params: { id } });
const reveal = (client, { id }, kind = 'password') =>
  client.call('revealSecret', { params: { id }, body: { kind } });
const trailOf = async ({ db }, { id }) =>
  (
    await db.read
      .selectFrom('activities')
      .selectAll()
      .where('subject_id', '=', id)
      .orderBy('id')
      .execute()
  ).map(({ action, details, user_id }) => ({ action, user_id, ...JSON.parse(details) }));

describe('triage', () => {
  test('closing the last event closes the incident, and reopening one reopens it', async () => {
    const { owner, world, clock } = await startWorkspace();
    const file = csv({ location: 'a' }, { location: 'b' });
    await owner.import(file);
    const [a, b] = await owner.events();
    await expect(edit(owner, a, { status: 'closed' })).rejects.toMatchObject(
      refusedWith('invalid'),
    );
    const dismissal = { status: 'closed', close_reason: 'false-positive' };
    await expect(edit(owner, a, dismissal)).rejects.toThrow('needs a comment');
    await expect(edit(owner, a, { status: 'reopened' })).rejects.toThrow(
      'An event that is Open cannot',
    );

    await edit(owner, a, { ...dismissal, comment: 'It is our own test site.' });
    expect((await incidentOf(owner, a)).status).toBe('open');
    await edit(owner, b, { status: 'resolved' });
    expect(await incidentOf(owner, a)).toMatchObject({
      status: 'resolved',
      close_reason: 'resolved',
    });
    expect(await trailOf(world, a)).toMatchObject([
      { action: 'changed', field: 'status', old: 'Open', new: 'Closed - False Positive' },
      { action: 'commented' },
    ]);

    // The dismissed event stays so when it is seen again, although its incident was resolved.
    await clock.advance(HOUR);
    expect(await owner.import(csv({ location: 'a' }))).toMatchObject({ created: 0 });
    await edit(owner, await get(owner, a), { status: 'reopened' });
    expect((await incidentOf(owner, a)).status).toBe('reopened');
    expect((await get(owner, b)).status).toBe('resolved');

    const closed = await owner.edit(await incidentOf(owner, a), { status: 'resolved' });
    await owner.edit(closed, { archived: true });
    const frozen = await get(owner, a);
    expect(frozen.archived).toBe(true);
    for (const change of [{ status: 'reopened' }, { flagged: true }, { add_tags: ['late'] }]) {
      await expect(edit(owner, frozen, change)).rejects.toThrow('archived');
    }
    const body = { event_ids: [a.id], title: 'Elsewhere', priority: 1 };
    await expect(owner.call('makeIncidentFromEvents', { body })).rejects.toThrow('archived');
    await expect(
      owner.call('commentOnEvent', { params: { id: a.id }, body: { comment: 'One more thing.' } }),
    ).rejects.toThrow('archived');
  });

  test('a resolved event comes back, whatever became of the others in its incident', async () => {
    const { owner, clock } = await startWorkspace();
    const fixed = ['a.example', 'b.example'].map((host) => ({ host, location: 'fixed' }));
    await owner.import(csv(...fixed, ...fixed.map((it) => ({ ...it, location: 'other' }))));
    const [a, b, dismissed, moved] = await owner.events();
    for (const it of [a, b]) await edit(owner, it, { status: 'resolved' });
    await edit(owner, dismissed, { status: 'closed', close_reason: 'informational' });
    await owner.call('makeIncidentFromEvents', {
      body: { event_ids: [moved.id], title: 'Elsewhere', priority: 1 },
    });
    clock.sleep(HOUR);
    expect(await owner.import(csv(...fixed))).toMatchObject({ created: 2, incidents: 0 });
    for (const it of [a, b]) expect((await incidentOf(owner, it)).status).toBe('reopened');
  });

  test('two people lose nothing, a file does not undo them, and a bulk change can be put back', async () => {
    const { owner, world, addMember } = await startWorkspace();
    const [analyst, auditor] = [await addMember('org-user', 'Night'), await addMember('audit')];
    const file = csv({ tags: 'scanner;noise' }, { module: 'credentials', account: 'a@a.example' });
    await owner.import(file);
    const [web, leak] = await owner.events();

    await edit(owner, web, { magnitude: 'high', add_tags: ['Mine'], remove_tags: ['NOISE'] });
    const both = await edit(analyst, web, {
      assignee: analyst.userId,
      add_tags: ['theirs'],
      flagged: true,
    });
    expect(both).toMatchObject({
      magnitude: 'high',
      assignee_name: 'Night',
      flagged: true,
      tags: ['scanner', 'Mine', 'theirs'],
    });
    await expect(edit(analyst, web, { magnitude: 'low' })).rejects.toMatchObject(
      refusedWith('conflict', {
        conflicts: [{ field: 'magnitude', yours: 'Low', theirs: 'High' }],
      }),
    );
    expect((await incidentOf(owner, web)).magnitude).toBe('high');
    await owner.import(file);
    expect(await get(owner, web)).toEqual(both);
    expect(await owner.events({ search_string: 'theirs' })).toHaveLength(1);
    expect(await owner.events({ search_string: 'noise' })).toEqual([]);

    await expect(edit(owner, both, { assignee: auditor.userId })).rejects.toThrow(
      'The assignee must',
    );
    await expect(edit(owner, both, { vip: true })).rejects.toThrow('Web apps have no VIP mark');
    await expect(edit(owner, both, { credential_status: 'working' })).rejects.toThrow(
      'no credential status',
    );
    expect(leak).toMatchObject({ credential_status: 'not-validated', vip: false });
    expect(await edit(owner, leak, { credential_status: 'contains-vip-email' })).toMatchObject({
      vip: true,
    });

    const who = { ...owner, rights: (await accessOf(owner)).rights };
    const change = (wish) =>
      runCommand(world, who, async (command) =>
        changeEvents(command, await findEvents(command, [web.id, leak.id]), wish),
      );
    const fields = async () =>
      (await owner.events()).map(({ status, magnitude, tags }) => ({ status, magnitude, tags }));
    const before = await fields();
    const results = await change({ status: 'resolved', magnitude: 'low', add_tags: ['swept'] });
    expect((await owner.incidents({ status: 'closed' })).length).toBe(2);
    await change((row) =>
      JSON.parse(JSON.stringify(results.find((it) => it.before.id === row.id).undo)),
    );
    expect(await fields()).toEqual(before);
    expect(await owner.incidents({ status: 'closed' })).toEqual([]);
    expect(
      (await change({ vip: false, credential_status: 'working' })).map((it) => it.outcome),
    ).toEqual(['failed', 'changed']);
  });

  test('events are added by hand, made into an incident and moved between incidents', async () => {
    const { owner } = await startWorkspace();
    const port = (port, more) => ({
      module: 'ports',
      title: 'Open port',
      host: 'A[.]example',
      port,
      ...more,
    });
    const add = (...events) => owner.call('addEvents', { body: { events, source: 'manual' } });
    const added = await add(
      port(22, { attributes: { service: 'ssh' } }),
      port(23, { magnitude: 'critical' }),
      port(70_000),
      port(25, { attributes: { colour: 'red' } }),
      { module: 'dns', title: 'Dangling', host: 'a.example', magnitude: 'low' },
    );
    expect(added).toMatchObject({
      created: 3,
      incidents: 2,
      refused: [
        { index: 2 },
        { index: 3, reason: expect.stringContaining('It has protocol, service') },
      ],
    });
    const [ssh, telnet, , , dns] = added.ids.map((id) => ({ id }));
    expect(await add(port(22))).toMatchObject({ created: 0, duplicate: 1, ids: [ssh.id] });
    expect(await get(owner, ssh)).toMatchObject({
      host: 'a.example',
      source: 'manual',
      incident_id: null,
      attributes: { service: 'ssh' },
    });

    const make = (...events) =>
      owner.call('makeIncidentFromEvents', {
        body: { event_ids: events.map(({ id }) => id), title: 'Remote access', priority: 1 },
      });
    const join = ({ id }, { incident_id }) =>
      owner.call('addEventsToIncident', { body: { event_ids: [id], incident_id } });
    await expect(make(ssh, dns)).rejects.toThrow('one module');
    await expect(make(ssh, { id: 'nothing' })).rejects.toThrow('Event not found');
    const made = await make(ssh);
    await expect(join(dns, made)).rejects.toThrow('only events of Ports');

    const managed_by = await addSubgroup(owner, 'Abroad');
    await owner.edit(await incidentOf(owner, made), { status: 'resolved', managed_by });
    const first = await get(owner, telnet);
    await join(telnet, made);
    expect(await incidentOf(owner, made)).toMatchObject({
      title: 'Remote access',
      events: 2,
      magnitude: 'high',
      status: 'reopened',
    });
    expect(await incidentOf(owner, first)).toMatchObject({ events: 0, status: 'closed' });
    expect(await get(owner, telnet)).toMatchObject({
      incident_display_id: made.incident_display_id,
      managed_by: 'Abroad',
    });
  });
});

describe('modules', () => {
  test('500 leaked accounts on one host are 500 events in an incident for each leak', async () => {
    const { owner } = await startWorkspace();
    const rows = Array.from({ length: 500 }, (_, at) => ({
      module: 'credentials',
      url: 'https://a.example/login',
      'E-mail': `User${at % 250}@a.example`,
      Breach: at < 250 ? 'Spring' : 'Autumn',
    }));
    expect(await owner.import(csv(...rows))).toMatchObject({ created: 500, incidents: 2 });
    expect(await owner.import(csv({ ...rows[0], 'E-mail': 'user0[@]a[.]example' }))).toMatchObject({
      created: 0,
    });
    expect(await owner.events({ query: 'account:user7@a.example leak:autumn' })).toMatchObject([
      { location: 'user7@a.example · Autumn' },
    ]);

    const scan = (seen_at, version) => csv({ module: 'ports', port: 22, seen_at, version });
    for (const file of [
      scan('2025-01-01', '8.9'),
      scan('2025-03-01', '9.6'),
      scan('2025-02-01', '9.0'),
    ])
      await owner.import(file);
    expect(await owner.events({ menu_key: 'ports' })).toMatchObject([
      { attributes: { version: '9.6' } },
    ]);

    const split = {
      params: { module: 'stealer-logs' },
      body: { from_module: 'credentials', date: '2025-03-01' },
    };
    await owner.call('setModuleSplit', split);
    expect((await owner.call('listModuleSplits', {})).splits).toEqual([
      { module: 'stealer-logs', from_module: 'credentials', split_at: '2025-03-01T00:00:00.000Z' },
    ]);
    await expect(
      owner.call('setModuleSplit', { ...split, params: { module: 'credentials' } }),
    ).rejects.toThrow('from itself');
    await owner.call('removeModuleSplit', { params: split.params });
    expect((await owner.call('listModuleSplits', {})).splits).toEqual([]);
  });

  test('a secret is nowhere in the clear, and revealing it takes a permission and is recorded', async () => {
    const { owner, world, addMember, clock } = await startWorkspace();
    const login = { module: 'stealer-logs', account: 'a@a.example', computer: 'LT-1' };
    const file = csv(
      {
        ...login,
        Password: 'Tr0ub4dor&3',
        'Raw data': 'zebra-log',
        Note: 'a@a.example:Tr0ub4dor&3',
      },
      { ...login, Password: 'second-Passw0rd' },
      {
        module: 'card-leaks',
        'Card number': '4111 1111 1111 1111',
        CVV: '9731',
        Note: '4111111111111111|08/31|9731',
      },
    );
    const upload = await owner.import(file);
    expect(upload).toMatchObject({ created: 2, invalid: 0 });
    const [log, card] = await Promise.all((await owner.events()).map((it) => get(owner, it)));
    expect(log).toMatchObject({
      secrets: ['password', 'raw_data'],
      evidence: [{ text: 'a@a.example:••••••••' }],
    });
    expect(card).toMatchObject({
      attributes: { bin: '411111', last_four: '1111' },
      evidence: [{ label: 'Note', text: '411111••••••1111|08/31' }],
    });
    expect(await reveal(owner, log)).toEqual({ text: 'Tr0ub4dor&3\nsecond-Passw0rd' });
    expect(await trailOf(world, log)).toEqual([
      { action: 'revealed', field: 'password', user_id: owner.userId },
    ]);
    await expect(reveal(owner, log, 'cookies')).rejects.toThrow('Cookies not found');

    // The file is not kept, and is still known when it comes again.
    await clock.advance(HOUR);
    expect(await owner.import(file)).toMatchObject({ created: 0, duplicate: 3 });
    expect(await get(owner, log)).toEqual(log);
    expect(await owner.import(csv({ port: 'none', password: 'zebra' }))).toMatchObject({
      invalid: 1,
    });
    expect(await world.db.read.selectFrom('file_chunks').select('start').execute()).toEqual([]);
    expect([...(await (await rowReader(world))())].join()).not.toMatch(
      /tr0ub4dor|second-pass|zebra|4111 ?1111|\|9731/i,
    );

    const [analyst, auditor] = [await addMember('org-user'), await addMember('audit')];
    expect(await outcomeOf(reveal(auditor, log))).toBe('read_only');
    expect(await reveal(analyst, log, 'raw_data')).toEqual({ text: 'zebra-log' });
    const params = { org_id: owner.orgId, uid: analyst.userId };
    await owner.call('setUserPermissions', { params, body: grants({ secrets: 'restricted' }) });
    expect(await outcomeOf(reveal(analyst, log))).toBe('module_restricted');

    // What another key sealed stays shut, until its file is imported again.
    const lost = {
      source: 'api',
      importId: null,
      acquiredAt: 0,
      keyring: createKeyring('x'.repeat(32)),
    };
    const record = normaliseEvent({
      module: 'credentials',
      title: 'A finding',
      host: 'a.example',
      secrets: { password: 'old-key-1' },
    });
    await runCommand(world, owner, (command) => takeInEvents(command, lost, [record]));
    const [shut] = await owner.events({ menu_key: 'credentials' });
    await expect(reveal(owner, shut)).rejects.toThrow('import its file again');
    await owner.import(csv({ module: 'credentials', password: 'old-key-1' }));
    expect(await reveal(owner, shut)).toEqual({ text: 'old-key-1' });
  });
});
