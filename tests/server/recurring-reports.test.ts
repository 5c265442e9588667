import fs from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { ReportFolders } from '../../src-main/downloads/report-folders.ts';
import { startRecurringReports } from '../../src-server/reports/recurring-runs.ts';
import { Downloads } from '../../src-shared/downloads/downloads.ts';
import { DAY, systemClock } from '../../src-shared/time/clock.ts';
import { startAlerting } from '../support/alerts.ts';
import { workbookSheets } from '../support/documents.ts';
import { png } from '../support/pictures.ts';
import { scratchFolder } from '../support/programs.ts';
import { report } from '../support/reports.ts';
import { csv, eventually, refusedWith } from '../support/server.ts';
import { grants } from '../support/tenancy.ts';

const DAILY = {
  request: { name: 'Open', type: 'incidents', format: 'xlsx', query: 'status:open' },
  frequency: 'daily',
  time: '18:30',
  emails: ['ciso@acme.example'],
};

const listOf = async (client) => (await client.call('listRecurringReports', { query: {} })).items;
const untilRun = (client, state) =>
  eventually(async () => expect((await listOf(client))[0].last_run.state).toBe(state));

test('a scheduled report is mailed, and the runs that were missed happen once', async () => {
  const { owner, world, clock, mail } = await startAlerting();
  await owner.import(csv({}, { host: 'b.example' }));
  await owner.call('createRecurringReport', { body: DAILY });
  expect(await listOf(owner)).toMatchObject([{ next_run_at: '2026-06-01T18:30:00.000Z' }]);
  clock.advance(3 * DAY);
  await startRecurringReports(world);
  await startRecurringReports(world);
  const { subject, attachments } = await mail.next('ciso@acme.example');
  expect([subject, attachments[0].filename]).toEqual(['Acme: Open', '2026-06-04 Open.xlsx']);
  expect((await workbookSheets(attachments[0].content)).Incidents).toHaveLength(3);
  expect((await owner.call('listReports', { query: {} })).total).toBe(1);
  expect(await listOf(owner)).toMatchObject([{ next_run_at: '2026-06-04T18:30:00.000Z' }]);
});

test('a scheduled report leaves out what is marked TLP:RED, and says so', async () => {
  const { owner, mail } = await startAlerting();
  await owner.import(csv({}, { host: 'hush.example', tags: 'tlp:red' }));
  const params = await owner.call('createRecurringReport', { body: DAILY });
  await owner.call('runRecurringReport', { params });
  const { Incidents, About } = await workbookSheets((await mail.next()).attachments[0].content);
  expect(Incidents).toHaveLength(2);
  expect(Incidents.join()).not.toContain('hush');
  expect(About).toContainEqual(['Sharing', 'It leaves out 1 record marked TLP:RED.']);
});

test('a mark on one event withholds the others of its incident, and their pictures', async () => {
  const { owner, mail } = await startAlerting();
  const host = '192.0.2.1';
  const hushed = ['a', 'b'].map((it) => ({
    module: 'fake-domains',
    host,
    url: `https://${host}/${it}`,
  }));
  await owner.import(csv({}, ...hushed));
  const [one, other] = (await owner.events()).filter((it) => it.host === host);
  expect(one.incident_id).toBe(other.incident_id);
  await owner.call('editEvent', {
    params: { id: one.id },
    body: { revision: one.revision, add_tags: ['tlp:red'] },
  });
  const incident = { id: one.incident_id };
  const file = await owner.call('uploadIncidentAttachment', {
    params: incident,
    query: { name: 'page.png' },
    body: png(31, 9),
  });
  const body = { comment: 'What the page looks like', attachments: [file.id] };
  await owner.call('commentOnIncident', { params: incident, body });

  async function sent(request) {
    const body = { ...DAILY, request: { ...DAILY.request, type: 'events', ...request } };
    const params = await owner.call('createRecurringReport', { body });
    await owner.call('runRecurringReport', { params });
    return (await mail.next()).attachments[0].content;
  }
  expect((await workbookSheets(await sent({}))).About).toContainEqual([
    'Sharing',
    'It leaves out 2 records marked TLP:RED.',
  ]);
  await owner.call('requestTakedownsOf', { body: { event_ids: [other.id] } });
  const shots = { type: 'takedowns', format: 'pdf', query: undefined, include_screenshot: true };
  const saved = await report(owner, shots);
  const sheets = await workbookSheets(
    await sent({ ...shots, format: 'xlsx', include_screenshot: false }),
  );
  expect(JSON.stringify(sheets)).not.toContain(host);
  expect(sheets.About).toContainEqual(['Sharing', 'It leaves out 1 record marked TLP:RED.']);
  expect([saved, await sent(shots)].map((pdf) => pdf.includes('/Subtype /Image'))).toEqual([
    true,
    false,
  ]);
});

test('only its creator and the owner change it, and it holds what its saver may read', async () => {
  const { owner, hire, mail } = await startAlerting();
  const [analyst, admin] = [
    await hire(owner.orgId, 'org-user', 'Day'),
    await hire(owner.orgId, 'admin', 'Admin'),
  ];
  const restrict = (statuses) =>
    owner.call('setUserPermissions', {
      params: { org_id: owner.orgId, uid: analyst.userId },
      body: grants(statuses),
    });
  await owner.import(csv({}, { module: 'dns' }));
  const params = await analyst.call('createRecurringReport', { body: DAILY });
  for (const name of ['editRecurringReport', 'deleteRecurringReport', 'runRecurringReport']) {
    const input = { params, ...(name.startsWith('edit') && { body: DAILY }) };
    await expect(admin.call(name, input)).rejects.toMatchObject(refusedWith('forbidden'));
  }
  await restrict({ dns: 'restricted' });
  await owner.call('runRecurringReport', { params });
  expect((await workbookSheets((await mail.next()).attachments[0].content)).Incidents).toHaveLength(
    2,
  );
  await restrict({ incidents: 'restricted' });
  await owner.call('runRecurringReport', { params });
  await untilRun(owner, 'failed');

  await owner.call('editRecurringReport', {
    params,
    body: { ...DAILY, enabled: false, revision: 1 },
  });
  expect(await listOf(analyst)).toMatchObject([{ next_run_at: null, may_change: true }]);
  const broken = { ...DAILY, request: { ...DAILY.request, query: 'colour:red' } };
  await expect(owner.call('createRecurringReport', { body: broken })).rejects.toMatchObject(
    refusedWith('invalid'),
  );
});

test('the desktop app saves each run in its folder once, including those made while it was away', async () => {
  const { owner } = await startAlerting();
  const folder = scratchFolder();
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  const downloads = new Downloads({ clock: systemClock, history: [], onChange() {} });
  const host = {
    handlers: { call: ({ name, input }) => owner.call(name, input) },
    saveJobFile: (...parts) => downloads.fetchJobFile(owner.send, ...parts),
  };
  let kept = [];
  const startApp = () =>
    new ReportFolders(
      () => host,
      kept,
      (all) => (kept = all),
    );
  const params = await owner.call('createRecurringReport', { body: { ...DAILY, emails: [] } });
  const run = () =>
    owner.call('runRecurringReport', { params }).then(() => untilRun(owner, 'done'));
  await run();
  await startApp().choose(owner.orgId, params.id, folder);
  await run();
  await run();
  await startApp().catchUp();
  await startApp().catchUp();
  expect(fs.readdirSync(folder).sort()).toEqual([
    '2026-06-01 Open (2).xlsx',
    '2026-06-01 Open.xlsx',
  ]);
});
