import { readFileSync } from 'node:fs';
import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { sweep } from '../../src-server/jobs/sweep.ts';
import { DAY, MINUTE } from '../../src-shared/time/clock.ts';
import { filesOf } from '../isolation/attempts.ts';
import { unzipped } from '../support/documents.ts';
import {
  clientOf,
  csv,
  eventually,
  newWorld,
  refusedWith,
  serveWorld,
  startWorkspace,
} from '../support/server.ts';
import { listen, newClient, outcomeOf, startProvider } from '../support/tenancy.ts';

const inside = (client, orgId) => (name, input) => client.call(name, input, { orgId });

test('a comment is edited by its author and deleted with its trail kept, and nothing is overwritten', async () => {
  const { owner, addMember } = await startWorkspace();
  const [ann, annLee] = [
    await addMember('org-user', 'Ann'),
    await addMember('org-user', 'Ann-Lee'),
  ];
  await owner.import(csv({}));
  const [{ id }] = await owner.events();
  const trail = async () =>
    (await owner.call('listEventActivity', { params: { id }, query: {} })).items;
  const inbox = async (who) =>
    (await who.call('listNotifications', {})).items.map((it) => it.headline);

  const comment = 'Ask @ann-lee, or write to desk@Ann.example';
  const posted = await owner.call('commentOnEvent', { params: { id }, body: { comment } });
  const params = { id, comment_id: posted.id };
  expect([await inbox(ann), await inbox(annLee)]).toEqual([
    [],
    ['Day Shift mentioned you on an event'],
  ]);

  const edit = (who, text, revision) =>
    who.call('editEventComment', { params, body: { comment: text, revision } });
  expect(await outcomeOf(edit(ann, 'Not mine to change', 1))).toBe('forbidden');
  await edit(owner, 'Ask @Ann-Lee and @Ann', 1);
  expect([(await inbox(ann)).length, (await inbox(annLee)).length]).toEqual([1, 1]);
  await expect(edit(owner, 'From another window', 1)).rejects.toMatchObject(
    refusedWith('conflict', {
      conflicts: [
        { field: 'comment', yours: 'From another window', theirs: 'Ask @Ann-Lee and @Ann' },
      ],
    }),
  );
  expect(await trail()).toMatchObject([
    { action: 'changed', details: { old: comment, new: 'Ask @Ann-Lee and @Ann' } },
    {
      comment: 'Ask @Ann-Lee and @Ann',
      comment_facts: { internal: false, revision: 2, mentions: ['Ann', 'Ann-Lee'] },
    },
  ]);

  const remove = (who, revision) =>
    outcomeOf(who.call('deleteEventComment', { params, query: { revision } }));
  expect([
    await remove(ann, 2),
    await remove(owner, 1),
    await remove(owner, 2),
    await remove(owner, 3),
  ]).toEqual(['forbidden', 'conflict', 'ok', 'not_found']);
  expect((await trail()).map((it) => it.action)).toEqual(['removed', 'changed', 'commented']);
  expect(JSON.stringify(await trail())).not.toContain('Ask');
  expect(await inbox(ann)).toEqual([]);
});

test('an attachment is judged by its content and size, and comes back byte for byte', async () => {
  const { owner, addMember, world, clock } = await startWorkspace();
  await owner.import(csv({}));
  const [incident] = await owner.incidents();
  const params = { id: incident.incident_id };
  const upload = (name, body, who = owner) =>
    who.call('uploadIncidentAttachment', { params, query: { name }, body });
  const word = (more) =>
    zipSync({ '[Content_Types].xml': strToU8('x'), 'word/document.xml': strToU8('x'), ...more });
  const program = new Uint8Array(readFileSync(process.execPath).subarray(0, 200));
  const limit = 10 * 1024 * 1024;
  for (const [name, body, outcome] of [
    ['run.exe', program, 'invalid'],
    ['page.html', strToU8('<p>'), 'invalid'],
    ...['pdf', 'png', 'jpg', 'doc', 'docx', 'xlsx', 'csv', 'txt'].map((type) => [
      `run.${type}`,
      program,
      'unreadable_file',
    ]),
    ['letter.docx', word(), 'ok'],
    ['letter.xlsx', word(), 'unreadable_file'],
    ['macros.docx', word({ 'word/vbaProject.bin': strToU8('x') }), 'unreadable_file'],
    ['notepad.txt', new Uint8Array(Buffer.from('\uFEFFNotes', 'utf16le')), 'ok'],
    ['empty.txt', new Uint8Array(), 'unreadable_file'],
    ['long.txt', new Uint8Array(limit + 1).fill(65), 'too_large'],
  ])
    expect(await outcomeOf(upload(name, body)), name).toBe(outcome);

  const content = strToU8('%PDF-1.7 \0 evidence');
  const file = await upload('../Notice\u202E.PDF', content);
  const post = (who) =>
    outcomeOf(
      who.call('commentOnIncident', {
        params,
        body: { comment: 'See the notice.', attachments: [file.id] },
      }),
    );
  expect([await post(await addMember('org-user')), await post(owner), await post(owner)]).toEqual([
    'invalid',
    'ok',
    'invalid',
  ]);
  const { comment_facts } = (await owner.activity(incident))[0];
  expect(comment_facts.attachments).toEqual([
    { id: file.id, name: '_Notice_.pdf', size: content.length },
  ]);

  clock.sleep(31 * DAY);
  await sweep(world);
  expect(await world.db.read.selectFrom('attachments').select('id').execute()).toEqual([
    { id: file.id },
  ]);
  const response = await owner.send('downloadIncidentAttachment', {
    params: { ...params, attachment_id: file.id },
  });
  expect(new Uint8Array(await response.arrayBuffer())).toEqual(content);
});

test("staff's comments are internal by default, and change nothing that the customer can see", async () => {
  const server = await startProvider();
  const { provider, customer, hire, setTerms, clock } = server;
  const mssp = await customer('Guard', { status: 'mssp' });
  const bank = await customer('Bank');
  await setTerms(bank.orgId, { mssp_org_id: mssp.orgId });
  const colleague = await hire(mssp.orgId, 'org-user', 'Night');
  await bank.import(csv({}));
  const [{ incident_id: id }] = await bank.incidents();
  const params = { id };
  await bank.call('markIncidentRead', { params });
  const staff = inside(mssp, bank.orgId);
  const seenByBank = () =>
    Promise.all([
      bank.incidents(),
      bank.call('getIncident', { params }),
      bank.call('listIncidentActivity', { params, query: {} }),
      bank.call('listUserActivity', { query: {} }),
      bank.call('listUserActivity', { query: { search: 'backstage' } }),
      bank.call('listNotifications', {}),
    ]);
  const before = await seenByBank();
  const [bankHears, colleagueHears] = [await listen(bank), await listen(colleague)];

  clock.sleep(MINUTE);
  const file = await staff('uploadIncidentAttachment', {
    params,
    query: { name: 'backstage.txt' },
    body: strToU8('backstage'),
  });
  const comment = 'Backstage talk for @Night and @Bank Owner';
  const { id: comment_id } = await staff('commentOnIncident', {
    params,
    body: { comment, attachments: [file.id] },
  });
  await staff('editIncidentComment', {
    params: { id, comment_id },
    body: { comment: `${comment}.`, revision: 1 },
  });
  await inside(provider, bank.orgId)('commentOnIncident', {
    params,
    body: { comment: 'Backstage, from the provider' },
  });
  expect(await seenByBank()).toEqual(before);
  await eventually(() =>
    expect(colleagueHears.changes).toContainEqual({
      org_id: bank.orgId,
      kind: 'internal-comments',
      id,
    }),
  );
  expect((await colleague.call('listNotifications', {})).items).toMatchObject([
    { kind: 'mentioned', org_name: 'Bank' },
  ]);
  await bank.call('addAsset', { body: { value: 'last.example' } });
  await eventually(() =>
    expect(bankHears.changes.map(({ kind }) => kind)).toEqual(['assets', 'events', 'incidents']),
  );

  const tries = [
    bank.send('downloadIncidentAttachment', { params: { id, attachment_id: file.id } }),
    bank.call('deleteIncidentComment', { params: { id, comment_id }, query: {} }),
    bank.call('editIncidentComment', {
      params: { id, comment_id },
      body: { comment, revision: 9 },
    }),
    bank.call('commentOnIncident', { params, body: { comment, internal: true } }),
  ];
  expect(await Promise.all(tries.map(outcomeOf))).toEqual([
    'not_found',
    'not_found',
    'not_found',
    'invalid',
  ]);

  await staff('editIncident', {
    params,
    body: { revision: 1, priority: 2, comment: 'Backstage, with an edit' },
  });
  const shared = await staff('uploadIncidentAttachment', {
    params,
    query: { name: 'advice.txt' },
    body: strToU8('Patch it today'),
  });
  await staff('commentOnIncident', {
    params,
    body: { comment: 'Said for all to read', internal: false, attachments: [shared.id] },
  });
  const said = ({ items }) => items.flatMap((it) => it.comment ?? []);
  expect(said(await bank.call('listIncidentActivity', { params, query: {} }))).toEqual([
    'Said for all to read',
  ]);
  expect(said(await staff('listIncidentActivity', { params, query: {} }))).toHaveLength(4);

  // Even what staff make themselves may be passed on to the customer.
  await staff('requestActivityReport', { body: {} });
  const job = await bank.call('exportCustomer', { params: { org_id: bank.orgId }, body: {} });
  const [report] = await filesOf(server, mssp, { ...mssp, orgId: bank.orgId });
  const exported = await eventually(async () => {
    const response = await bank.send('downloadJobFile', { params: { id: job.id } });
    expect(response.status).toBe(200);
    return unzipped(await response.arrayBuffer());
  });
  for (const text of [report, exported]) {
    expect(text).toContain('Said for all to read');
    expect(text).not.toMatch(new RegExp(`backstage|${comment_id}|${file.id}`, 'i'));
  }
  expect(exported).toContain('Patch it today');

  // Staff who also have a seat in the customer are the customer, by a token confined to it.
  await server.seat(bank.orgId, colleague.userId, 'org-user');
  const confined = await newClient(server, { ...colleague, scope: { scope_org_id: bank.orgId } });
  expect(
    said(await inside(confined, bank.orgId)('listIncidentActivity', { params, query: {} })),
  ).toHaveLength(1);
});

test("a customer's new MSSP finds no trace of the former one's internal comments", async () => {
  const { provider, customer, hire, seat, setTerms } = await startProvider();
  const former = await customer('Guard', { status: 'mssp' });
  const successor = await customer('Rival', { status: 'mssp' });
  const bank = await customer('Bank', { mssp_org_id: former.orgId });
  const mover = await hire(former.orgId, 'org-user', 'Night');
  await bank.import(csv({}));
  const [{ incident_id: id }] = await bank.incidents();
  const params = { id };
  const within = (who) => inside(who, bank.orgId);
  const say = (who, comment, more = {}) =>
    within(who)('commentOnIncident', { params, body: { comment, ...more } });
  const file = await within(former)('uploadIncidentAttachment', {
    params,
    query: { name: 'backstage.txt' },
    body: strToU8('backstage'),
  });
  const posted = await say(former, 'Backstage talk for @Night', { attachments: [file.id] });
  const own = { id, comment_id: posted.id };
  await within(former)('editIncidentComment', {
    params: own,
    body: { comment: 'Backstage talk for @Night, again', revision: 1 },
  });
  await say(provider, 'Backstage, an answer from the provider');
  await say(former, 'Said for all to read', { internal: false });

  await setTerms(bank.orgId, { mssp_org_id: successor.orgId });
  await seat(successor.orgId, mover.userId, 'org-user');
  await say(successor, 'Our own first note');
  const trail = (who) => within(who)('listIncidentActivity', { params, query: {} });
  const said = async (who) => (await trail(who)).items.flatMap((it) => it.comment ?? []);
  expect(await said(successor)).toEqual(['Our own first note', 'Said for all to read']);
  const seen = [await trail(mover), await within(successor)('listUserActivity', { query: {} })];
  expect(JSON.stringify(seen)).not.toMatch(new RegExp(`backstage|${posted.id}`, 'i'));
  const found = await within(successor)('listUserActivity', { query: { search: 'backstage' } });
  expect(found.total).toBe(0);
  expect((await mover.call('listNotifications', {})).items).not.toContainEqual(
    expect.objectContaining({ kind: 'mentioned' }),
  );
  const tries = [
    within(successor)('downloadIncidentAttachment', { params: { id, attachment_id: file.id } }),
    within(successor)('deleteIncidentComment', { params: own, query: {} }),
  ];
  expect(await Promise.all(tries.map(outcomeOf))).toEqual(['not_found', 'not_found']);
  expect(await said(provider)).toHaveLength(4);

  await setTerms(bank.orgId, { mssp_org_id: former.orgId });
  expect(await said(former)).toEqual([
    'Said for all to read',
    'Backstage, an answer from the provider',
    'Backstage talk for @Night, again',
  ]);
});

test('who is viewing an incident is known to every server, until they leave or fall silent', async () => {
  const { owner, addMember, database, clock } = await startWorkspace();
  const ann = await addMember('audit', 'Ann');
  const elsewhere = clientOf(await serveWorld(await newWorld(database, clock)), ann.token);
  await owner.import(csv({}));
  const [{ incident_id: id }] = await owner.incidents();
  const heard = await listen(owner);
  const say = (name, view_id) => elsewhere.call(name, { params: { id, view_id } });
  const viewers = async (who = owner) =>
    (await who.call('listIncidentViewers', { params: { id } })).items.map((it) => it.name);

  await say('viewIncident', 'left');
  await say('viewIncident', 'right');
  await eventually(() =>
    expect(heard.changes).toContainEqual({ org_id: owner.orgId, kind: 'viewers', id }),
  );
  expect([await viewers(), await viewers(ann)]).toEqual([['Ann'], []]);
  await say('leaveIncident', 'left');
  expect(await viewers()).toEqual(['Ann']);
  await say('leaveIncident', 'right');
  expect(await viewers()).toEqual([]);
  await say('viewIncident', 'left');
  clock.sleep(2 * MINUTE);
  expect(await viewers()).toEqual([]);
});
