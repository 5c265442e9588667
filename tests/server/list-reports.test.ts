import { PassThrough } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { parse } from 'csv-parse/sync';
import { unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { writeSheets } from '../../src-server/reports/workbook.ts';
import { pdfImages, pdfPages, pdfText, unzipped, workbookSheets } from '../support/documents.ts';
import { png } from '../support/pictures.ts';
import { fileOf, report, request } from '../support/reports.ts';
import { csv, refusedWith, startWorkspace } from '../support/server.ts';
import { grants, startProvider } from '../support/tenancy.ts';

const hasPdfReader = Boolean(process.env.PICKET_TEST_PDFTOTEXT);
const columnOf = ([header, ...rows], name) => rows.map((row) => row[header.indexOf(name)]);
const many = (length) => Array.from({ length }, (_, index) => ({ host: `h${index}.example` }));

async function furnished() {
  const server = await startWorkspace();
  const { owner } = server;
  for (const value of ['shop.example', 'idle.example'])
    await owner.call('addAsset', { body: { value } });
  await owner.import(
    csv(
      { host: 'shop.example', magnitude: 'high' },
      { host: 'shop.example', module: 'dns' },
      { host: 'other.test', module: 'dns', magnitude: 'low' },
    ),
  );
  // In a range that the guard refuses, so nothing is looked up or contacted.
  await owner.call('requestTakedown', { body: { suspect_url: 'https://192.0.2.1/login' } });
  await owner.call('addVendor', { body: { name: 'Couriers', domain: 'couriers.example' } });
  await server.addMember('org-user', 'Night');
  return server;
}

test('each type of report has the rows of its list, in every format', async () => {
  const { owner } = await furnished();
  const params = { org_id: owner.orgId };
  const all = { limit: 500 };
  const lists = {
    incidents: ['Incident', 'incident_display_id', 'listIncidents', { body: all }],
    events: ['Host', 'host', 'listEvents', { body: all }],
    takedowns: ['Takedown', 'display_id', 'listTakedowns', { body: all }],
    assets: ['Value', 'value', 'listAssets', { query: { sort_by: 'value', order_by: 'asc' } }],
    vendors: ['Name', 'name', 'listVendors', { query: all }],
    'org-users': ['E-mail', 'email', 'listMembers', { params, query: all }],
    'asset-activity': ['Asset', 'subject_name', 'listAssetActivity', { query: all }],
  };
  for (const [type, [header, field, call, input]] of Object.entries(lists)) {
    const expected = (await owner.call(call, input)).items.map((it) => it[field]);
    const zip = await report(owner, {
      type,
      format: 'csv',
      generate_pdf: true,
      generate_excel: true,
    });
    const files = unzipSync(new Uint8Array(zip));
    const [sheet] = Object.values(await workbookSheets(files['Weekly.xlsx']));
    expect(expected.length, type).toBeGreaterThan(0);
    expect(columnOf(sheet, header), type).toEqual(expected);
    expect(columnOf(parse(Buffer.from(files['Weekly.csv']), { bom: true }), header)).toEqual(
      expected,
    );
    if (hasPdfReader)
      for (const value of expected) expect(pdfText(files['Weekly.pdf'])).toContain(value);
  }
  const users = await owner.call('requestUsersReport', { body: { user_role: 'org-user' } });
  expect(columnOf((await workbookSheets(await fileOf(owner, users))).Users, 'Name')).toEqual([
    'Night',
  ]);
});

test("a selection keeps its order, and holds nothing of another's or of a restricted module", async () => {
  const { owner, addMember, addStranger } = await furnished();
  const [stranger, analyst] = [await addStranger(), await addMember('org-user', 'Day')];
  await stranger.import(csv({ host: 'theirs.example' }));
  const params = { org_id: owner.orgId, uid: analyst.userId };
  await owner.call('setUserPermissions', { params, body: grants({ dns: 'restricted' }) });
  const ids = [...(await owner.events()), ...(await stranger.events())]
    .map(({ id }) => id)
    .reverse();
  const body = { name: 'Some', type: 'events', ids, incidents_in_excel: true };
  const sheetsOf = async (client) =>
    workbookSheets(await fileOf(client, await client.call('requestSelectionReport', { body })));
  expect(columnOf((await sheetsOf(owner)).Events, 'Magnitude')).toEqual(['Low', 'Medium', 'High']);
  const seen = await sheetsOf(analyst);
  expect([columnOf(seen.Events, 'Module'), columnOf(seen.Incidents, 'Module')]).toEqual([
    ['Web apps'],
    ['Web apps'],
  ]);
  await expect(
    owner.call('requestSelectionReport', { body: { ...body, ids: undefined } }),
  ).rejects.toMatchObject(refusedWith('invalid'));
  await expect(request(analyst, { type: 'user-activity' })).rejects.toMatchObject({ status: 403 });
});

test('the options add sheets, narrow the modules and the inventory, and leave only the counts', async () => {
  const { owner } = await furnished();
  const sheetsOf = async (body) => workbookSheets(await report(owner, body));
  const sheets = await sheetsOf({
    type: 'events',
    menu_keys: ['dns'],
    incidents_in_excel: true,
    assets_in_excel: true,
    include_asset_inventory: true,
    include_associated_assets: false,
    asset_query: 'idle',
  });
  expect(columnOf(sheets.Events, 'Module')).toEqual(['DNS', 'DNS']);
  expect(sheets.Events[0]).not.toContain('Assets');
  expect(new Set(columnOf(sheets.Incidents, 'Incident'))).toEqual(
    new Set(columnOf(sheets.Events, 'Incident')),
  );
  expect(columnOf(sheets.Assets, 'Value')).toEqual(['shop.example']);
  expect(columnOf(sheets['Asset inventory'], 'Value')).toEqual(['idle.example']);

  const counts = await owner.call('countIncidentsByPriority', { body: {} });
  expect((await sheetsOf({ report_type: 'summary' })).Summary.slice(1, 5)).toEqual([
    ['All', null, counts.total],
    ...['P0', 'P1', 'P2'].map((it) => ['Priority', it, counts[it]]),
  ]);
  expect((await sheetsOf({ menu_keys: ['ports'] })).About).toContainEqual([
    'Incidents',
    'Not monitored',
  ]);
});

test("a downloaded list bears its rows' markings, an incident's being its events' too", async () => {
  const { owner } = await startWorkspace();
  await owner.import(csv({ host: 'a.example', tags: 'tlp:green' }, { host: 'b.example' }));
  const event = (await owner.events()).find(({ host }) => host === 'b.example');
  await owner.call('editEvent', {
    params: { id: event.id },
    body: { revision: event.revision, add_tags: ['tlp:red'] },
  });
  for (const type of ['incidents', 'events']) {
    const { About, ...sheets } = await workbookSheets(await report(owner, { type }));
    expect(columnOf(Object.values(sheets)[0], 'TLP').sort()).toEqual(['TLP:GREEN', 'TLP:RED']);
    expect(About).toContainEqual(['Sharing', 'TLP:RED: for named recipients only.']);
  }
  if (!hasPdfReader) return;
  const printed = pdfText(await report(owner, { type: 'incidents', format: 'pdf' }));
  expect(printed.match(/TLP:RED ·/g).length).toBeGreaterThan(1);
});

test('text that looks like a formula stays text, in CSV too', async () => {
  const { owner } = await startWorkspace();
  const titles = ['=1+1', '+1+1', '-1+1', '@SUM(A1)'];
  await owner.import(csv(...titles.map((title) => ({ title }))));
  const body = { type: 'events', order_by: 'asc' };
  const workbook = await report(owner, body);
  expect(columnOf((await workbookSheets(workbook)).Events, 'Title')).toEqual(titles);
  expect(unzipped(workbook)).not.toContain('<f>');
  expect(unzipped(workbook)).toMatch(/state="frozen".*<autoFilter ref="A1:/s);
  const rows = parse(await report(owner, { ...body, format: 'csv' }), { bom: true });
  expect(columnOf(rows, 'Title')).toEqual(titles.map((it) => `'${it}`));
});

test('a full sheet, a long cell and a control character are each handled, with a note', async () => {
  const output = new PassThrough();
  const about = { name: 'N', organisation: 'O', filter: 'F', timeZone: 'UTC', createdAt: 0 };
  const rows = [['x'.repeat(40_000)], ['bell\x07'], ['third']];
  const table = { title: 'Rows', headings: [{ header: 'Text', width: 9 }], batches: () => [rows] };
  const [bytes] = await Promise.all([buffer(output), writeSheets(about, [table], output, 2)]);
  const sheets = await workbookSheets(bytes);
  expect(sheets.Rows.flat()).toEqual(['Text', `${'x'.repeat(32_766)}…`, 'bell<U+0007>']);
  expect(sheets['Rows 2'].flat()).toEqual(['Text', 'third']);
  expect(sheets.About.filter(([it]) => it === 'Note').join()).toMatch(
    /"Rows 2".*spelled out.*32,767/,
  );
});

describe.skipIf(!hasPdfReader)('a PDF', () => {
  test('prints six scripts, and warns only of one that the fonts lack', async () => {
    const { owner } = await startWorkspace();
    const titles = [
      'Façade',
      'Απάτη',
      'Фишинг',
      '偽のログイン',
      '钓鱼网站',
      '釣魚網站',
      '가짜로그인',
    ];
    await owner.import(csv(...titles.map((title) => ({ title }))));
    const text = pdfText(await report(owner, { format: 'pdf', name: '月次報告' }));
    for (const title of [...titles, '月次報告']) expect(text).toContain(title);
    expect(text).not.toContain('U+');
  });

  test('is A4, Letter, or one tall page that goes on past 14,400 points', async () => {
    const { owner } = await startWorkspace();
    await owner.import(csv(...many(1000)));
    const pagesOf = async (body) =>
      pdfPages(await report(owner, { format: 'pdf', query: 'id:1..60', ...body }));
    expect((await pagesOf({}))[1]).toEqual({ width: 842, height: 595 });
    expect((await pagesOf({ page_size: 'letter' }))[1]).toEqual({ width: 792, height: 612 });
    const body = { name: 'Tall', type: 'incidents', query: 'id:1..60' };
    const tall = await fileOf(owner, await owner.call('requestPdfReport', { body }));
    expect(pdfPages(tall)).toEqual([
      { width: 842, height: expect.toSatisfy((it) => it > 1200 && it < 1800) },
    ]);
    expect(pdfText(tall).match(/INC-\d+/g)).toHaveLength(60);
    const long = await report(owner, { format: 'pdf', page_size: 'single' });
    expect(pdfPages(long).map(({ height }) => height === 14_400)).toEqual([true, false]);
    expect(pdfText(long).match(/INC-\d+/g)).toHaveLength(1000);
  });

  test("has the logo and shared comments' pictures, but no internal one and no link", async () => {
    const { provider, customer } = await startProvider();
    const owner = await customer('Bank');
    const inBank = { orgId: owner.orgId };
    await owner.call('setLogo', { params: { id: owner.orgId }, body: png(40, 10) });
    await owner.import(csv({ title: 'See https://evil.test/login' }));
    const [{ incident_id: id }] = await owner.incidents();
    const damaged = png(33, 9).fill(7, 45, 55);
    for (const [bytes, internal] of [
      [png(31, 9), false],
      [png(32, 9), true],
      [damaged, false],
    ]) {
      const file = await provider.call(
        'uploadIncidentAttachment',
        { params: { id }, query: { name: 'page.png' }, body: bytes },
        inBank,
      );
      const body = { comment: 'What the page looks like', internal, attachments: [file.id] };
      await provider.call('commentOnIncident', { params: { id }, body }, inBank);
    }
    const body = { name: 'Shots', type: 'incidents', format: 'pdf', include_screenshot: true };
    const started = await provider.call('requestReport', { body }, inBank);
    const pdf = await fileOf(provider, started, inBank);
    expect(pdfImages(pdf)).toEqual([40, 31]);
    expect(pdfText(pdf)).toMatch(/1 screenshot left out.*INC-1 · page.png/s);
    expect(pdf.includes('/URI')).toBe(false);
  });
});
