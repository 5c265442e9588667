import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { sql } from 'kysely';
import { describe, expect, test } from 'vitest';
import { uploadFile } from '../../src-shared/imports/upload.ts';
import { DAY, toInstant } from '../../src-shared/time/clock.ts';
import { fixture } from '../support/programs.ts';
import { samplesOf } from '../support/samples.ts';
import { csv, refusedWith, startWorkspace } from '../support/server.ts';

const samples = samplesOf('nuclei', 'nmap-xml');

describe.skipIf(samples.length === 0)('real scanner files', () => {
  test.for(samples)(
    '$file gives its counts, and nothing the second time',
    async ({ bytes, facts }) => {
      const { owner } = await startWorkspace();
      const expected = facts.findings ?? facts.open_ports;
      expect(await owner.import(bytes)).toMatchObject({
        state: 'done',
        read: expected,
        created: expected,
        invalid: 0,
      });
      const events = await owner.events();
      const incidents = await owner.incidents();
      const cves = [...new Set(events.flatMap((event) => event.cves))];

      const rated = (magnitude) => events.filter((event) => event.magnitude === magnitude).length;
      const { info = 0, low = 0, medium = 0 } = facts.by_severity ?? {};
      const [found, wanted] = facts.findings
        ? [
            [
              cves,
              rated('non-threat'),
              rated('low'),
              rated('medium'),
              events[0].issue,
              new Set(events.map((it) => it.issue)).size,
            ],
            [facts.cves, info, low, medium, facts.first_template, facts.distinct_templates],
          ]
        : [
            [cves.length, events.slice(0, 3).map((it) => `${it.host} ${it.location}`)],
            [facts.distinct_cves, facts.first_open],
          ];
      expect(found).toEqual(wanted);

      expect(await owner.import(bytes)).toMatchObject({
        created: 0,
        duplicate: expected,
        incidents: 0,
      });
      expect([await owner.events(), await owner.incidents()]).toEqual([events, incidents]);
    },
  );
});

test('low, medium and high events become incidents by module, host and issue', async () => {
  const { owner } = await startWorkspace();
  await owner.import(
    csv(
      { issue: 'one', magnitude: 'low', location: '/a' },
      { issue: 'one', magnitude: 'critical', location: '/b' },
      { issue: 'one', magnitude: 'low', host: 'b.example' },
      { issue: 'two' },
      { issue: 'two', module: 'api' },
      { issue: 'three', magnitude: 'info' },
      { issue: 'four', magnitude: '' },
    ),
  );
  expect(
    (await owner.incidents()).map((it) => [
      it.incident_display_id,
      it.menu_key,
      it.host,
      it.issue,
      it.priority,
      it.events,
    ]),
  ).toEqual([
    ['INC-1', 'web-apps', 'a.example', 'one', 0, 2],
    ['INC-2', 'web-apps', 'b.example', 'one', 2, 1],
    ['INC-3', 'web-apps', 'a.example', 'two', 1, 1],
    ['INC-4', 'api', 'a.example', 'two', 1, 1],
  ]);
  const alone = (await owner.events()).filter((event) => !event.incident_id);
  expect(alone.map((event) => event.magnitude)).toEqual(['non-threat', 'unclassified']);
});

test('900 accounts on one host stay 900 events, in one incident', async () => {
  const { owner } = await startWorkspace();
  const accounts = Array.from({ length: 900 }, (_, index) => ({
    module: 'credentials',
    location: `user${index}`,
  }));
  expect(await owner.import(csv(...accounts))).toMatchObject({ created: 900, incidents: 1 });
  expect(await owner.incidents()).toMatchObject([{ events: 900 }]);
});

test('an event has its fields, its matched assets and all its dates', async () => {
  const { owner, clock } = await startWorkspace();
  for (const value of ['acme.example', 'files.acme.example', 'me.example'])
    await owner.call('addAsset', { body: { value } });
  await owner.import(readFileSync(fixture('nuclei.jsonl')));
  const [{ id }] = await owner.events({ menu_key: 'cve' });
  const now = toInstant(clock.now());
  expect(await owner.call('getEvent', { params: { id } })).toMatchObject({
    issue: 'CVE-2021-41773',
    magnitude: 'high',
    host: 'files.acme.example',
    port: 443,
    cves: ['CVE-2021-41773'],
    cvss: 9.8,
    tags: ['cve', 'apache'],
    status: 'open',
    matched_assets: [{ value: 'acme.example' }, { value: 'files.acme.example' }],
    incident_display_id: 'INC-2',
    scanned_at: '2026-03-14T15:02:00.000Z',
    last_seen_at: '2026-03-14T15:02:00.000Z',
    acquired_at: now,
    analyzed_time: now,
    classified_at: now,
    published_at: now,
    updated_at: now,
    evidence: expect.arrayContaining([{ label: 'Extracted', text: 'root:x:0:0' }]),
  });
});

describe('a finding seen again', () => {
  async function afterClosing(closing, row = {}) {
    const { owner, clock } = await startWorkspace();
    const file = csv(row);
    await owner.import(file);
    await owner.edit((await owner.incidents())[0], closing);
    clock.sleep(DAY);
    return { owner, file, later: toInstant(clock.now()) };
  }

  test('keeps its triage and moves its last-seen time', async () => {
    const { owner, later } = await afterClosing({ status: 'in-progress', priority: 2 });
    expect(await owner.import(csv({ seen_at: later }))).toMatchObject({ created: 0, duplicate: 1 });
    expect(await owner.incidents()).toMatchObject([
      { status: 'in-progress', priority: 2, last_seen_at: later },
    ]);
  });

  test('after it was resolved is a new event that reopens the incident', async () => {
    const { owner, later } = await afterClosing({ status: 'resolved' });
    expect(await owner.import(csv({ seen_at: later }))).toMatchObject({ created: 1, incidents: 0 });
    expect(await owner.import(csv({ seen_at: later }))).toMatchObject({ created: 0 });
    expect(await owner.incidents()).toMatchObject([
      { status: 'reopened', events: 2, closed_at: null },
    ]);
    expect(await owner.events()).toMatchObject([
      { occurrence: 1, status: 'resolved' },
      { occurrence: 2, status: 'open' },
    ]);
  });

  test.for([
    ['no dates', {}],
    ['a date in the future', { seen_at: '2031-01-01' }],
  ])('in the same file with %s changes nothing', async ([, row]) => {
    const { owner, file } = await afterClosing({ status: 'resolved' }, row);
    expect(await owner.import(file)).toMatchObject({ created: 0 });
    expect(await owner.incidents()).toMatchObject([{ status: 'resolved' }]);
  });

  test('stays closed as a false positive, but does not hide a different one', async () => {
    const { owner, later } = await afterClosing({
      status: 'closed',
      close_reason: 'false-positive',
      comment: 'It is a honeypot.',
    });
    await owner.import(
      csv({ seen_at: later, magnitude: 'high' }, { seen_at: later, location: '/other' }),
    );
    expect(await owner.incidents()).toMatchObject([
      { status: 'closed', events: 1, priority: 1 },
      { status: 'open', events: 1 },
    ]);
  });

  test('with a worse rating opens an incident, and then raises it', async () => {
    const { owner } = await startWorkspace();
    await owner.import(csv({ magnitude: '' }));
    expect(await owner.import(csv({ magnitude: 'low' }))).toMatchObject({
      created: 0,
      incidents: 1,
    });
    await owner.import(csv({ magnitude: 'high', cves: 'CVE-2024-0001' }));
    await owner.import(csv({ magnitude: 'low' }));
    expect(await owner.incidents()).toMatchObject([{ priority: 0, events: 1 }]);
    expect(await owner.events()).toMatchObject([{ magnitude: 'high', cves: ['CVE-2024-0001'] }]);
  });
});

describe('bad input', () => {
  test('a bad row is refused alone, with its line and reason', async () => {
    const { owner } = await startWorkspace();
    const { id, ...counts } = await owner.import(
      csv({ port: 80 }, { port: 70_000 }, { title: 'NUL\0 and \u202Eorder' }),
    );
    expect(counts).toMatchObject({ state: 'done', read: 3, created: 2, invalid: 1 });
    const { items } = await owner.call('listRefusedRecords', { params: { id }, query: {} });
    expect(items).toEqual([
      { line: 3, reason: 'The port "70000" is not a whole number from 0 to 65535.' },
    ]);
  });

  test('a row that the database refuses fails alone', async () => {
    const { owner, world } = await startWorkspace();
    await world.db.write('test', (tx) =>
      sql`create unique index one_per_host on events (host)`.execute(tx.sql),
    );
    const result = await owner.import(csv({ port: 1 }, { port: 2 }, { host: 'b.example' }));
    expect(result).toMatchObject({ state: 'done', read: 3, created: 2, failed: 1 });
  });

  test.for(['', '[]', '<nmaprun start="1773500000"></nmaprun>', 'module,title\n'])(
    'the empty report %j is no error',
    async (file) => {
      const { owner } = await startWorkspace();
      expect(await owner.import(file)).toMatchObject({ state: 'done', read: 0, problem: null });
    },
  );

  test('a truncated file says so, and keeps the records before the cut', async () => {
    const { owner } = await startWorkspace();
    const file = readFileSync(fixture('nmap.xml'), 'utf8').replace('</nmaprun>', '<host><addr');
    const upload_id = await uploadFile(owner.call, new Blob([file]));
    expect(await owner.call('previewImport', { body: { upload_id } })).toMatchObject({
      read: 3,
      damage: expect.stringContaining('cut short'),
    });
    expect(await owner.events()).toEqual([]);
    expect(await owner.import(file)).toMatchObject({
      state: 'failed',
      created: 3,
      problem: { code: 'unreadable_file' },
    });
  });

  test('an ambiguous date is asked about, and the answer is used', async () => {
    const { owner } = await startWorkspace();
    const file = csv({ seen_at: '03/04/2026' });
    expect(await owner.import(file)).toMatchObject({
      state: 'failed',
      read: 0,
      problem: { code: 'ambiguous_dates' },
    });
    await owner.import(file, { date_order: 'day-first' });
    expect(await owner.events()).toMatchObject([{ seen_at: '2026-04-03T00:00:00.000Z' }]);
  });
});

test('a file of several parts arrives whole, gzipped or not, and cannot change afterwards', async () => {
  const { owner } = await startWorkspace();
  const rows = Array.from({ length: 60 }, (_, port) => ({ port, description: 'é'.repeat(50_000) }));
  expect(await owner.import(csv(...rows))).toMatchObject({
    created: 60,
    size: Buffer.byteLength(csv(...rows)),
  });
  const upload_id = await uploadFile(owner.call, new Blob([gzipSync(csv(...rows))]));
  const more = (offset) =>
    owner.call('continueUpload', {
      params: { id: upload_id },
      query: { offset },
      body: new Uint8Array(1),
    });
  await expect(more(1e6)).rejects.toMatchObject(refusedWith('invalid'));
  await expect(more(2 ** 31)).rejects.toMatchObject(refusedWith('too_large'));
  const { id } = await owner.call('startImport', { body: { upload_id, name: 'again.gz' } });
  await expect(more(gzipSync(csv(...rows)).length)).rejects.toMatchObject(
    refusedWith('wrong_state'),
  );
  expect(await owner.finished(id)).toMatchObject({ created: 0, duplicate: 60 });
});
