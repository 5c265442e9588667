import { expect, test } from 'vitest';
import { DAY } from '../../src-shared/time/clock.ts';
import { workbookSheets } from '../support/documents.ts';
import { png } from '../support/pictures.ts';
import { addRule } from '../support/rules.ts';
import { csv, eventually } from '../support/server.ts';
import { grants, outcomeOf, startProvider } from '../support/tenancy.ts';

test('a profile takes names of any script, and names what is wrong with the rest', async () => {
  const { owner } = await startProvider({ jobs: false });
  const edit = (body) => owner.call('editProfile', { params: { uid: owner.userId }, body });
  const profile = {
    first_name: '夜勤',
    second_name: "d'Équipe-B.",
    country_code: '+44',
    phone_no: '(020) 7946 0000',
    department: 'Security operations',
    job_title: 'SOC manager',
    time_zone: 'Asia/Kolkata',
  };
  expect(await edit({ ...profile, contact_email: ' ' })).toMatchObject({
    ...profile,
    contact_email: null,
  });
  for (const [body, message] of [
    [{ first_name: '<b>' }, 'A name takes letters'],
    [{ phone_no: '12' }, '4 to 15 digits'],
    [{ country_code: '44' }, 'looks like +44'],
    [{ time_zone: 'Mars/Olympus' }, 'Not a time zone'],
  ]) {
    await expect(edit(body)).rejects.toThrow(message);
  }
  expect((await edit({ email: 'new@acme.example' })).email).not.toBe('new@acme.example');
  const titles = await owner.call('listJobTitles', {
    query: { user_job_department_id: 'security-operations' },
  });
  expect(titles.items.map(({ name }) => name)).toContain('SOC manager');
});

test('a picture is a small PNG or JPEG by its content, and only colleagues get it', async () => {
  const { customer, hire } = await startProvider({ jobs: false });
  const [bank, other] = [await customer('Bank'), await customer('Other')];
  const colleague = await hire(bank.orgId, 'audit', 'Colleague');
  const set = (bytes) => bank.call('setPortrait', { body: new Uint8Array(bytes) });
  await expect(set(Buffer.from('<svg onload="alert(1)"/>'))).rejects.toThrow('PNG or JPEG');
  await expect(set(Buffer.concat([png(), Buffer.alloc(2 ** 21)]))).rejects.toThrow('under 2 MB');
  await expect(set(png(9000, 1))).rejects.toThrow('8,192 pixels');
  await expect(set(Buffer.from('ffd8ffe000040000ffc2000b08ffff001001', 'hex'))).rejects.toThrow(
    '8,192 pixels',
  );
  await set(Buffer.from('ffd8ffe000040000ffc2000b080010001001', 'hex'));

  const params = { id: (await set(png())).logo_url.split('/').at(-1) };
  const response = await colleague.send('downloadPicture', { params });
  expect(response.headers.get('content-type')).toBe('image/png');
  expect(Buffer.from(await response.arrayBuffer())).toEqual(png());
  expect(await outcomeOf(other.call('getPicture', { params }))).toBe('not_found');
  expect(await set([])).toEqual({ logo_url: null });
  expect(await outcomeOf(bank.call('getPicture', { params }))).toBe('not_found');
});

test('three months of activity are on screen, and the rest is in Excel', async () => {
  const { customer, hire, clock } = await startProvider();
  const bank = await customer('Bank');
  const auditor = await hire(bank.orgId, 'audit', 'Auditor');
  const analyst = await hire(bank.orgId, 'org-user', 'Analyst');
  await bank.import(csv({ module: 'ssl' }, { module: 'dns' }));
  const [shown, hidden] = await bank.incidents();
  await bank.call('commentOnIncident', {
    params: { id: shown.incident_id },
    body: { comment: '=Long ago, this was said' },
  });
  clock.sleep(93 * DAY);
  await analyst.edit(shown, { priority: 0 });
  await bank.edit(hidden, { priority: 0 });
  await bank.call('setPermissions', {
    params: { org_id: bank.orgId },
    body: grants({ dns: 'restricted' }),
  });

  const lines = async (client, query = {}) =>
    (await client.call('listUserActivity', { query })).items.map(
      (it) => `${it.user_name}, ${it.subject_name}: ${it.description}`,
    );
  const triage = 'Analyst, INC-1: Changed priority from P1 to P0';
  const restriction =
    'Bank Owner, Organisation: Changed default for DNS from inherited to Restricted';
  expect(await lines(bank)).toEqual([
    restriction,
    'Bank Owner, INC-2: Changed priority from P1 to P0',
    triage,
  ]);
  expect(await lines(auditor, { order_by: 'asc' })).toEqual([triage, restriction]);
  expect(await lines(bank, { user_id: analyst.userId })).toEqual([triage]);
  expect(await lines(bank, { search: 'inc-1 PRIORITY' })).toEqual([triage]);
  expect(await outcomeOf(lines(analyst))).toBe('no_page_access');

  const params = await auditor.call('requestActivityReport', {
    body: { to_date: '2026-06-01', time_zone: 'Asia/Tokyo' },
  });
  const { Activity } = await eventually(async () => {
    const response = await auditor.send('downloadJobFile', { params });
    expect(response.status).toBe(200);
    return workbookSheets(await response.arrayBuffer());
  });
  expect(Activity[1]).toEqual([
    new Date('2026-06-01T18:00Z'),
    'Bank Owner',
    'commented',
    'incident',
    'INC-1',
    'Commented: =Long ago, this was said',
  ]);
  expect(await outcomeOf(bank.send('downloadJobFile', { params }))).toBe('not_found');
});

test('user activity names an alert rule, and a private one only to those who may see it', async () => {
  const { customer, hire } = await startProvider({ jobs: false });
  const bank = await customer('Bank');
  const auditor = await hire(bank.orgId, 'audit', 'Auditor');
  await addRule(bank, { title: 'For everyone' });
  await addRule(bank, { title: 'For its owner', visibility: 'private' });
  const names = async (client) =>
    (await client.call('listUserActivity', { query: { order_by: 'asc' } })).items
      .filter((it) => it.subject_kind === 'rule')
      .map((it) => it.subject_name);
  expect(await names(bank)).toEqual(['Rule For everyone', 'Rule For its owner']);
  expect(await names(auditor)).toEqual(['Rule For everyone', 'Alert rule']);
});

test('the client leaves empty entries out of a list of ids, but never empties the list', async () => {
  const { owner } = await startProvider();
  await owner.import(csv({ module: 'ssl' }));
  const [{ incident_id }] = await owner.incidents();
  const lookUp = (ids) => owner.call('getIncidentsByIds', { body: { ids } });
  expect((await lookUp(['', incident_id, null])).items).toMatchObject([{ incident_id }]);
  expect(await outcomeOf(lookUp(['']))).toBe('invalid');
});

test("a user comes with their roles: all of your own, and a member's in this organisation alone", async () => {
  const { customer, hire, seat } = await startProvider({ jobs: false });
  const [bank, shop] = [await customer('Bank'), await customer('Shop')];
  const analyst = await hire(bank.orgId, 'org-user', 'Analyst');
  await seat(shop.orgId, analyst.userId, 'audit');
  const rolesSeenBy = async (client) =>
    (
      await client.call('getUser', { params: { uid: analyst.userId } })
    ).organization_user_roles_map.map(
      ({ organization, role }) => `${role.name} of ${organization.name}`,
    );
  expect(await rolesSeenBy(analyst)).toEqual(['org-user of Bank', 'audit of Shop']);
  expect(await rolesSeenBy(bank)).toEqual(['org-user of Bank']);
});
