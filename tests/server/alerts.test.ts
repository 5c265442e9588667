import { expect, test } from 'vitest';
import { rememberLinkOrigin } from '../../src-server/alerts/links.ts';
import { sendNotice } from '../../src-server/alerts/notices.ts';
import { sweep } from '../../src-server/jobs/sweep.ts';
import { runCommand } from '../../src-server/storage/command.ts';
import { parseAppLink } from '../../src-shared/host/links.ts';
import { DAY, HOUR, MINUTE, SECOND } from '../../src-shared/time/clock.ts';
import { addRule, alertsTo, hosts, logOf, startAlerting } from '../support/alerts.ts';
import { unzipped, workbookSheets } from '../support/documents.ts';
import { csv, refusedWith } from '../support/server.ts';
import { addSubgroup, grants } from '../support/tenancy.ts';

const SOC = { emails: ['soc@acme.example'] };

const addGroup = (client, name, emails) =>
  client.call('createEmailGroup', { body: { name, emails } });

test('a new incident is mailed once to each address, with a link to it', async () => {
  const { owner, world, mail, raise, pass } = await startAlerting();
  await rememberLinkOrigin(world, 'https://picket.example');
  const group = await addGroup(owner, 'Night', 'Night@acme.example; soc@acme.example');
  const rule = await addRule(owner, alertsTo({ ...SOC, group_ids: [group.id] }));
  await raise({ title: 'Open admin page', magnitude: 'high' });
  await raise({ title: 'Open admin page', magnitude: 'high', location: '/more' });
  await pass(HOUR);

  const [{ incident_id }] = await owner.incidents();
  expect(mail.messages.map((it) => it.recipients.join()).sort()).toEqual([
    'night@acme.example',
    'soc@acme.example',
  ]);
  const [{ subject, text }] = mail.messages;
  expect(subject).toBe('[P0] Acme: INC-1 opened, Web findings');
  expect(text).toContain('Open admin page');
  expect(text).toContain(`https://picket.example/incidents/${incident_id}?org=${owner.orgId}`);
  const sent = { state: 'sent', kind: 'alert', attempts: 1, subject, search_rule_id: rule.id };
  expect(await logOf(owner)).toMatchObject([sent, sent]);
  expect(await logOf(owner, { search: 'night inc-1' })).toHaveLength(1);
});

test(
  'an import of 10,000 matches sends one mail, the most urgent first',
  { timeout: 120_000 },
  async () => {
    const { owner, mail, raise, pass } = await startAlerting();
    await addRule(owner, alertsTo(SOC, { attach_report: true }));
    await raise(...hosts(9999), { host: 'last.example', magnitude: 'high' });
    await pass(HOUR);

    expect(mail.messages).toHaveLength(1);
    const [{ subject, text, attachments }] = mail.messages;
    expect(subject).toBe('[P0] Acme: 10,000 incidents opened, Web findings');
    expect(text).toMatch(/1 P0, 9,999 P1\.\s+INC-10000 /);
    expect(text).toContain('And 9,950 more.');
    expect((await workbookSheets(attachments[0].content)).Events).toHaveLength(10_001);
  },
);

test('a steady stream is told of ever less often, and nothing is left out', async () => {
  const { owner, mail, pass } = await startAlerting();
  await addRule(owner, alertsTo(SOC));
  for (const row of hosts(18)) {
    await owner.import(csv(row));
    await pass(30 * SECOND);
  }
  await pass(5 * MINUTE);
  expect(mail.messages.map(({ text }) => text.match(/^INC-/gm).length)).toEqual([1, 2, 4, 10, 1]);
});

test.for([
  ['daily', '2026-06-01T23:00:00Z'],
  ['weekly', '2026-06-07T23:00:00Z'],
  ['monthly', '2026-06-30T23:00:00Z'],
])("a %s digest goes at 8:00 in the organisation's zone", async ([frequency, due]) => {
  const { owner, clock, mail, raise, pass, setTerms } = await startAlerting();
  await setTerms(owner.orgId, { time_zone: 'Asia/Tokyo' });
  await addRule(owner, alertsTo(SOC, { frequency }));
  await raise({ host: 'a.example' });
  await raise({ host: 'b.example' });
  await pass(Date.parse(due) - clock.now() - 1);
  expect(mail.messages).toEqual([]);
  await pass(1);
  await pass(32 * DAY);
  expect(mail.messages.map((it) => it.subject)).toEqual([
    `Acme: ${frequency} digest of 2 incidents, Web findings`,
  ]);
});

test('a digest goes to those whom the rule names when it is sent, and not if it is disabled', async () => {
  const { owner, mail, raise, pass } = await startAlerting();
  const { id } = await addRule(owner, alertsTo(SOC, { frequency: 'daily' }));
  const change = (body) => owner.call('editRuleConfig', { params: { id }, body });
  await raise({ host: 'a.example' });
  await change(alertsTo({ emails: ['new@acme.example'] }, { frequency: 'daily' }));
  await pass(DAY);
  await raise({ host: 'b.example' });
  await change({ enabled: false });
  await pass(DAY);
  expect(mail.messages.map((it) => it.recipients)).toEqual([['new@acme.example']]);
});

test('an incident that reopens is alerted of again, and none is once the licence has ended', async () => {
  const { customer, mail, pass, setTerms } = await startAlerting();
  const bank = await customer('Bank');
  await addRule(bank, alertsTo(SOC));
  await bank.import(csv({}));
  await pass(HOUR);
  await bank.edit((await bank.incidents())[0], { status: 'resolved' });
  await pass(HOUR);
  await bank.import(csv({ description: 'Seen again' }));
  await pass(HOUR);
  await bank.import(csv({ host: 'b.example' }));
  await setTerms(bank.orgId, { expiry_date: '2026-01-01' });
  await pass(HOUR);
  expect(mail.messages.map((it) => it.subject)).toEqual([
    '[P1] Bank: INC-1 opened, Web findings',
    '[P1] Bank: INC-1 reopened, Web findings',
  ]);
});

test('evidence stays text in a mail and its report, and no comment leaves', async () => {
  const { owner, mail, pass } = await startAlerting();
  await addRule(owner, alertsTo(SOC, { attach_report: true }));
  const title = '=1+1 <b>\u202Eat https://bad.test/x or www.bad.test\r\nBcc: spy@bad.test';
  await owner.import(csv({ title, description: 'Backstage evidence' }));
  const [{ incident_id: id }] = await owner.incidents();
  await owner.call('commentOnIncident', {
    params: { id },
    body: { comment: 'Backstage: do not tell them.', internal: true },
  });
  await pass(5 * SECOND);

  const [{ text, html, recipients, attachments }] = mail.messages;
  expect([html, recipients]).toEqual([false, SOC.emails]);
  expect(text).toContain(
    '<b><U+202E>at hxxps://bad[.]test/x or www[.]bad[.]test Bcc: spy@bad[.]test',
  );
  expect(parseAppLink(/picket:\S+/.exec(text)[0]).route).toBe(
    `/incidents/${id}?org=${owner.orgId}`,
  );
  const { Events } = await workbookSheets(attachments[0].content);
  expect(Events[1].slice(0, 2)).toEqual(['INC-1', expect.stringMatching(/^=1\+1 .*hxxps/)]);
  expect(text + unzipped(attachments[0].content)).not.toMatch(/backstage|<f>/i);
});

test('an alert bears the markings of its incidents, and has no details of TLP:RED', async () => {
  const { owner, mail, pass } = await startAlerting();
  await addRule(owner, alertsTo(SOC, { attach_report: true }));
  await owner.import(
    csv(
      { host: 'hush.example', title: 'Hush', issue: 'hush', tags: 'TLP:RED' },
      { host: 'shared.example', tags: 'tlp-amber' },
      { host: 'plain.example' },
    ),
  );
  await pass(5 * SECOND);
  const [{ subject, text, attachments }] = mail.messages;
  expect(subject).toMatch(/^\[TLP:AMBER\] .*3 incidents/);
  expect(text).toMatch(/TLP:RED\s+Details withheld/);
  expect(text + unzipped(attachments[0].content)).not.toMatch(/hush/i);
  const { Events, About } = await workbookSheets(attachments[0].content);
  expect(Events.map((row) => [row[5], row[13] ?? null])).toEqual([
    ['Host', 'TLP'],
    ['shared.example', 'TLP:AMBER'],
    ['plain.example', null],
  ]);
  expect(About.flat().join()).toContain('It leaves out 1 record marked TLP:RED.');
});

test('mail is held until there is a mail server, and goes as soon as one is set', async () => {
  const { owner, mail, raise, pass } = await startAlerting();
  await owner.call('removeMailServer', {});
  await addRule(owner, alertsTo(SOC));
  await raise({});
  expect(await logOf(owner)).toMatchObject([
    { state: 'held', attempts: 0, reason: expect.stringContaining('No mail server') },
  ]);
  await owner.call('setMailServer', {
    body: { host: '127.0.0.1', port: mail.port, security: 'none', from_address: 'p@acme.example' },
  });
  await pass();
  expect(mail.messages).toHaveLength(1);
});

test('an unknown address fails alone and for good, and a deferred one is tried again', async () => {
  const refusals = { 'gone@acme.example': 550, 'busy@acme.example': 451 };
  const { owner, mail, raise, pass } = await startAlerting({
    onRcptTo({ address }, _session, done) {
      const responseCode = refusals[address];
      done(responseCode && Object.assign(new Error('Not here'), { responseCode }));
    },
  });
  await addRule(owner, alertsTo({ emails: [...Object.keys(refusals), ...SOC.emails] }));
  const states = async () =>
    Object.fromEntries((await logOf(owner)).map((it) => [it.recipient.split('@')[0], it.state]));
  await raise({});
  expect(await states()).toEqual({ gone: 'failed', busy: 'retrying', soc: 'sent' });
  delete refusals['busy@acme.example'];
  await pass(30 * SECOND);
  expect(await states()).toEqual({ gone: 'failed', busy: 'sent', soc: 'sent' });
  expect(mail.messages).toHaveLength(2);
  expect(await owner.call('countUndelivered', {})).toEqual({ held: 0, failed: 1 });
  await pass(DAY);
  expect(await owner.call('countUndelivered', {})).toEqual({ held: 0, failed: 0 });
});

test('a notice reaches its recipients, and the log forgets it after 90 days', async () => {
  const { owner, world, mail, pass } = await startAlerting();
  const notice = { subject: 'A source is silent', text: 'Nothing for 2 days.', path: '/imports' };
  await runCommand(world, owner, (command) => sendNotice(command, SOC, notice));
  await pass();
  expect(mail.messages).toMatchObject([
    {
      subject: notice.subject,
      text: expect.stringMatching(/2 days\.\s+Open in Picket: .*imports/),
    },
  ]);
  await pass(89 * DAY);
  await sweep(world);
  expect(await logOf(owner)).toHaveLength(1);
  await pass(2 * DAY);
  await sweep(world);
  expect(await logOf(owner)).toEqual([]);
});

test('a group is checked, tested, and kept for as long as a rule uses it', async () => {
  const { owner, mail, pass } = await startAlerting();
  await expect(addGroup(owner, 'Night', 'a@acme.example, b')).rejects.toThrow('b is not a valid');
  const { id } = await addGroup(owner, 'Night', 'a@acme.example');
  const params = { id };
  await expect(addGroup(owner, 'NIGHT', 'a@acme.example')).rejects.toThrow('called "Night"');
  const edit = (emails) => owner.call('editEmailGroup', { params, body: { emails, revision: 1 } });
  await edit('b@acme.example');
  await expect(edit('c@acme.example')).rejects.toMatchObject(refusedWith('conflict'));
  await owner.call('testEmailGroup', { params });
  await pass();
  expect(mail.messages).toMatchObject([
    { recipients: ['b@acme.example'], subject: 'Acme: a test from Picket' },
  ]);

  const rule = await addRule(owner, alertsTo({ group_ids: [id] }));
  const { used_by } = await owner.call('getEmailGroup', { params });
  expect(used_by).toEqual([{ id: rule.id, title: rule.title }]);
  await expect(owner.call('deleteEmailGroup', { params })).rejects.toThrow('used by 1 alert rule');
  await owner.call('deleteRule', { params: { id: rule.id } });
  await owner.call('setCoverageRecipients', { body: { group_ids: [id] } });
  await expect(owner.call('deleteEmailGroup', { params })).rejects.toThrow('Coverage page');
  await owner.call('setCoverageRecipients', { body: {} });
  await owner.call('deleteEmailGroup', { params });
  expect((await owner.call('listEmailGroups', { query: {} })).items).toEqual([]);
});

test('an analyst can neither see nor divert the alerts of what is hidden from them', async () => {
  const { owner, mail, hire, pass } = await startAlerting();
  const analyst = await hire(owner.orgId, 'org-user', 'Analyst');
  await owner.call('setUserPermissions', {
    params: { org_id: owner.orgId, uid: analyst.userId },
    body: grants({ dns: 'restricted' }),
  });
  const branch = await hire(await addSubgroup(owner, 'Branch'), 'admin', 'Local');
  const group = await addGroup(owner, 'Night', 'night@acme.example');
  const alerts = alertsTo({ group_ids: [group.id] });
  await addRule(owner, { ...alerts, applies_to: 'all' });
  await addRule(owner, { ...alerts, title: 'DNS findings', menu_key: 'dns' });
  await addRule(owner, { ...alerts, title: 'My findings', menu_key: 'ssl', visibility: 'private' });
  await owner.import(csv({}, { module: 'dns' }, { module: 'ssl' }));
  await branch.import(csv({}));
  await pass(5 * SECOND);

  expect(mail.messages.map((it) => it.subject)).toContain(
    '[P1] Branch: INC-1 opened, Web findings',
  );
  expect(await logOf(owner)).toHaveLength(4);
  expect(await logOf(branch)).toEqual([]);
  expect(await logOf(analyst)).toMatchObject([{ subject: expect.stringMatching(/Acme: .*Web/) }]);
  await expect(
    analyst.call('editEmailGroup', { params: { id: group.id }, body: { emails: 'me@home.test' } }),
  ).rejects.toMatchObject(refusedWith('forbidden'));
});

test('in a steady stream a P0 waits a minute at most, and a back-test counts on that', async () => {
  const { owner, clock, mail, pass } = await startAlerting();
  const rule = await addRule(owner, alertsTo(SOC));
  const rows = hosts(14).map((row, at) => ({ ...row, magnitude: at === 8 ? 'high' : 'medium' }));
  for (const [at, row] of rows.entries()) {
    await owner.import(csv({ ...row, seen_at: new Date(clock.now()).toISOString() }));
    await pass(5 * SECOND);
    if (at === 9) expect(mail.messages.at(-1).subject).toMatch(/^\[P0\]/);
    await pass(25 * SECOND);
  }
  await pass(5 * MINUTE);
  const { draft } = await owner.call('backTestRule', { body: { rule, search_rule_id: rule.id } });
  expect(draft.alerts).toBe(mail.messages.length);
});

test('an incident that a later event raises to P0 is alerted of, once', async () => {
  const { owner, clock, mail, raise, pass } = await startAlerting();
  const rule = await addRule(owner, alertsTo(SOC));
  for (const [at, magnitude] of ['low', 'medium', 'high', 'high'].entries()) {
    await raise({ magnitude, location: `/${at}`, seen_at: new Date(clock.now()).toISOString() });
    await pass(HOUR);
  }
  expect(mail.messages.map((it) => it.subject)).toEqual([
    '[P2] Acme: INC-1 opened, Web findings',
    '[P0] Acme: INC-1 raised, Web findings',
  ]);
  const { draft } = await owner.call('backTestRule', { body: { rule, search_rule_id: rule.id } });
  expect(draft).toMatchObject({ incidents: 1, alerts: 2 });
});
