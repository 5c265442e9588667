import { describe, expect, test } from 'vitest';
import { HELD_FOR } from '../../src-shared/reports/executive/report.ts';
import { newSlide } from '../../src-shared/reports/executive/slides.ts';
import { DAY, HOUR } from '../../src-shared/time/clock.ts';
import { hosts, startAlerting } from '../support/alerts.ts';
import { pdfImages, pdfText, slidesOf } from '../support/documents.ts';
import { png } from '../support/pictures.ts';
import { draft, exported, settled } from '../support/reports.ts';
import { csv, eventually, refusedWith, startWorkspace } from '../support/server.ts';
import { grants, outcomeOf, startProvider } from '../support/tenancy.ts';

const hasPdfReader = Boolean(process.env.PICKET_TEST_PDFTOTEXT);
const JULY = { from_date: '2026-07-01', to_date: '2026-07-31' };

const edit = (client, { id }, body, options) =>
  client.call('editExecutiveReport', { params: { id }, body }, options);

async function publish(client, { id, revision }, options) {
  await client.call('publishExecutiveReport', { params: { id }, body: { revision } }, options);
  return settled(client, id, options);
}

/** Two incidents in June, and three in July, of which two are closed after 2 and 4 hours. */
async function twoMonths() {
  const server = await startWorkspace();
  const { owner, clock } = server;
  await owner.import(csv(...hosts(2)));
  clock.advance(35 * DAY);
  const url = 'https://evil.test/login';
  await owner.import(
    csv(...hosts(2, { module: 'dns' }, 'j'), { title: 'Fake <login>', magnitude: 'high', url }),
  );
  for (const { incident_id: id, revision } of await owner.incidents({ menu_key: 'dns' })) {
    clock.advance(2 * HOUR);
    await owner.call('editIncident', { params: { id }, body: { revision, status: 'resolved' } });
  }
  const [event] = (await owner.call('listEvents', { body: { query: 'magnitude:high' } })).items;
  await owner.call('editEvent', {
    params: { id: event.id },
    body: { revision: event.revision, flagged: true },
  });
  return { ...server, event };
}

test('its findings bear their markings, and one that is TLP:RED has no details', async () => {
  const { owner, event } = await twoMonths();
  await owner.call('editEvent', {
    params: { id: event.id },
    body: { revision: event.revision + 1, add_tags: ['tlp:red'] },
  });
  const { figures } = await draft(owner, JULY);
  for (const { items } of [figures.flagged, figures.open])
    expect(items[0]).toMatchObject({ title: expect.stringMatching(/^\[TLP:RED\]/), place: '' });
  expect(JSON.stringify(figures)).not.toMatch(new RegExp(`Fake <login>|evil|${event.host}`));
  expect(figures.tallies['incidents-by-host'].series[0].values).toEqual([1, 1]);
});

test("its figures are the lists' counts, and both files carry them", async () => {
  const { owner } = await twoMonths();
  const report = await draft(owner, JULY);
  const total = async (call, query) => (await owner.call(call, { body: { query } })).total;
  expect(report.figures).toMatchObject({
    period: 'July 2026',
    totals: {
      events: await total('listEvents', 'created:>=2026-07-01'),
      opened: await total('listIncidents', 'created:>=2026-07-01'),
      closed: await total('listIncidents', 'status:closed'),
      open_at_end: await total('listIncidents', 'status:open'),
      opened_p0: 1,
      minutes_to_close: 180,
    },
    before: { period: 'June 2026', totals: { opened: 2, closed: 0, open_at_end: 2 } },
  });
  const headline = 'July 2026: 3 incidents opened, 2 closed, and 3 open at the end.';
  const { texts, charts } = await slidesOf(await exported(owner, report, 'pptx'));
  expect(texts[1]).toEqual(expect.arrayContaining([headline, 'Up from 2 in June 2026']));
  expect(texts.flat()).toEqual(
    expect.arrayContaining(['Fake <login>', 'hxxps://evil[.]test/login']),
  );
  expect(charts[1]).toEqual([
    [null, 'July 2026', 'June 2026'],
    ['DNS', 2, 0],
    ['Web apps', 1, 2],
  ]);
  if (!hasPdfReader) return;
  const pages = pdfText(await exported(owner, report, 'pdf'))
    .split('\f')
    .slice(0, -1);
  expect(pages).toHaveLength(texts.length);
  expect(pages[1]).toContain(headline);
  expect(pages.at(-1)).toMatch(/DNS +Monitored +2 +2 +0.*Not monitored: Dark web/s);
});

test('slides are reordered, hidden and added, and a flagged event can be left out', async () => {
  const { owner, event } = await twoMonths();
  const report = await draft(owner, JULY);
  const params = { id: report.id };
  const image = await owner.call('uploadSlideImage', { params, body: png(64, 36) });
  const slides = [
    { ...newSlide('webinars', 'w'), entries: [{ title: 'Phishing kits', date: '2026-08-20' }] },
    { ...newSlide('summary', 's'), hidden: true },
    { ...newSlide('flagged', 'f'), choices: { [event.id]: false } },
    newSlide('roadmap', 'empty'),
    { kind: 'image', id: 'i', title: 'Our floor', image },
    newSlide('events-by-magnitude', 'c'),
  ];
  await edit(owner, report, { slides });
  const copy = await draft(owner, { ...JULY, copy_of: report.id });
  await owner.call('deleteExecutiveReport', { params });
  const { texts } = await slidesOf(await exported(owner, copy, 'pptx'));
  expect(texts.map(([title]) => title)).toEqual(['Webinars', 'Our floor', 'Events by magnitude']);
  expect(texts[0]).toEqual(expect.arrayContaining(['Phishing kits', '20 Aug 2026']));
  if (hasPdfReader) expect(pdfImages(await exported(owner, copy, 'pdf'))).toEqual([64]);

  for (const [body, words] of [
    [{ slides }, 'An image was not found'],
    [{ to_date: '2026-06-30' }, 'before the first'],
  ])
    await expect(edit(owner, copy, body)).rejects.toThrow(words);
  await expect(draft(owner, { ...JULY, type: 'trial-summary' })).rejects.toThrow('14 or 30 days');
  await edit(owner, copy, { slides: [slides[1]] });
  await expect(publish(owner, { id: copy.id })).rejects.toThrow('Every slide is hidden or empty');
});

test('publishing freezes the figures that were reviewed, and the logo', async () => {
  const { owner } = await twoMonths();
  const setLogo = (body) => owner.call('setLogo', { params: { id: owner.orgId }, body });
  await setLogo(png(40, 10));
  const seen = await draft(owner, JULY);
  const params = { id: seen.id };
  await owner.import(csv({ host: 'late.example' }));
  await owner.call('refreshExecutiveReport', { params });
  const counted = await settled(owner, seen.id);
  expect(counted.figures.totals.opened).toBe(4);
  await expect(publish(owner, seen)).rejects.toMatchObject(refusedWith('conflict'));

  await owner.import(csv({ host: 'later.example' }));
  await setLogo(png(50, 10));
  expect(await publish(owner, counted)).toMatchObject({
    state: 'success',
    figures: counted.figures,
  });
  expect(await outcomeOf(edit(owner, seen, { title: 'Other' }))).toBe('wrong_state');
  expect(await outcomeOf(owner.call('refreshExecutiveReport', { params }))).toBe('wrong_state');
  if (!hasPdfReader) return;
  const pdf = await exported(owner, seen, 'pdf');
  expect(pdfText(pdf)).toContain('4 incidents opened');
  expect(pdfText(pdf)).not.toContain('Draft');
  expect(new Set(pdfImages(pdf))).toEqual(new Set([40]));
});

test('one person edits at a time, and nobody sees figures of a module closed to them', async () => {
  const { owner, hire, clock } = await startProvider();
  const analyst = await hire(owner.orgId, 'org-user', 'Day');
  await owner.import(csv({}, { module: 'dns' }));
  const report = await draft(owner);
  const params = { id: report.id };
  await owner.call('holdExecutiveReport', { params, body: { editing: true } });
  await expect(edit(analyst, report, { title: 'Mine' })).rejects.toThrow('is editing it');
  clock.advance(HELD_FOR);
  await edit(analyst, report, { title: 'Mine', revision: report.revision });
  expect(await outcomeOf(edit(owner, report, { revision: report.revision }))).toBe('conflict');
  expect(await outcomeOf(analyst.call('deleteExecutiveReport', { params }))).toBe('forbidden');

  await owner.call('setUserPermissions', {
    params: { org_id: owner.orgId, uid: analyst.userId },
    body: grants({ dns: 'restricted' }),
  });
  expect(await outcomeOf(analyst.call('getExecutiveReport', { params }))).toBe('not_found');
  const own = await draft(analyst);
  expect(own.figures.totals.opened).toBe(1);
  expect((await analyst.call('listExecutiveReports', { query: {} })).items).toMatchObject([
    { id: own.id },
  ]);
});

test('"not monitored" and "stale" stand in for a zero, which is compared with nothing', async () => {
  const { owner, clock } = await startWorkspace();
  const summaryOf = async (range) =>
    (await slidesOf(await exported(owner, await draft(owner, range), 'pptx'))).texts[1].join('|');
  const unwatched = await summaryOf();
  expect(unwatched).toMatch(/June 2026: not monitored\..*Events found\|Not monitored/);
  expect(unwatched).not.toContain('May');
  await owner.import(csv({}));
  clock.advance(60 * DAY);
  expect(await summaryOf(JULY)).toMatch(/1 module had stale sources.*Incidents opened\|Stale/);
});

describe('month end', () => {
  const ZONES = { Alder: 'Asia/Tokyo', Birch: 'UTC', Cedar: 'America/Los_Angeles' };

  async function mssp() {
    const server = await startAlerting();
    const staff = await server.customer('Watch', { status: 'mssp' });
    await staff.call('setLogo', { params: { id: staff.orgId }, body: png(77, 10) });
    const owners = {};
    for (const [name, time_zone] of Object.entries(ZONES))
      owners[name] = await server.customer(name, { time_zone, mssp_org_id: staff.orgId });
    const body = {
      name: 'Monthly report',
      show_as: 'detailed',
      auto_add_flagged: true,
      colour: '#007067',
      slides: [
        ...['cover', 'summary', 'open'].map((kind) => newSlide(kind, kind)),
        { ...newSlide('commentary', 'words'), text: 'How {month} went for {customer}.' },
      ],
      customers: Object.entries(owners).map(([name, { orgId }]) => ({
        org_id: orgId,
        emails: [`board@${name.toLowerCase()}.example`],
      })),
    };
    const params = await staff.call('createReportTemplate', { body });
    async function run() {
      await staff.call('runMonthEnd', { params });
      return eventually(async () => {
        const [template] = (await staff.call('getMonthEnd', {})).templates;
        expect(template.last_run.finished_at).not.toBeNull();
        return template;
      });
    }
    return { ...server, staff, owners, body, run };
  }

  test("a copy of a customer's draft is as hidden from them as the draft", async () => {
    const { staff, owners, run } = await mssp();
    const [{ report }] = (await run()).months;
    const inAlder = { orgId: owners.Alder.orgId };
    const body = { ...JULY, title: 'Copy', type: 'executive', copy_of: report.id };
    const params = await staff.call('createExecutiveReport', { body }, inAlder);
    expect((await staff.call('listExecutiveReports', { query: {} }, inAlder)).total).toBe(2);
    expect((await owners.Alder.call('listExecutiveReports', { query: {} })).total).toBe(0);
    await expect(owners.Alder.call('getExecutiveReport', { params })).rejects.toThrow('not found');
  });

  test('sends each of three customers only its own figures, once reviewed', async () => {
    const { staff, owners, clock, mail, run } = await mssp();
    const raise = (name, length, prefix) =>
      owners[name].import(csv(...hosts(length, {}, `${prefix}-${name}`)));
    for (const name of Object.keys(ZONES)) await raise(name, 1, 'june');
    clock.advance(40 * DAY);
    for (const [at, name] of Object.keys(ZONES).entries()) await raise(name, at + 2, 'july');
    // 20:00 UTC on 31 July is already August in Tokyo.
    clock.advance(20 * DAY + 11 * HOUR);
    for (const name of Object.keys(ZONES)) await raise(name, 5, 'edge');
    const [{ incident_id: id }] = await owners.Birch.incidents();
    const remark = { comment: 'Backstage talk', internal: true };
    await staff.call(
      'commentOnIncident',
      { params: { id }, body: remark },
      { orgId: owners.Birch.orgId },
    );
    expect((await staff.call('getMonthEnd', {})).templates[0].months.map((it) => it.month)).toEqual(
      ['July 2026', 'June 2026', 'June 2026'],
    );
    clock.advance(DAY);

    const { months } = await run();
    expect((await run()).months).toEqual(months);
    const opened = { Alder: 2, Birch: 8, Cedar: 9 };
    for (const [at, [name, owner]] of Object.entries(owners).entries()) {
      const listed = async () => (await owner.call('listExecutiveReports', { query: {} })).total;
      expect(await listed()).toBe(0);
      expect((await owner.call('listDeliveries', { query: { search: 'board' } })).total).toBe(0);
      const { figures } = await publish(staff, months[at].report, { orgId: owner.orgId });
      expect([figures.totals.opened, figures.before.totals.opened]).toEqual([opened[name], 1]);
      expect(await listed()).toBe(1);
      const { subject, attachments } = await mail.next(`board@${name.toLowerCase()}.example`);
      expect(subject).toBe(`${name}: Monthly report, July 2026`);
      if (!hasPdfReader) continue;
      const text = pdfText(attachments[0].content);
      expect(text).toMatch(
        new RegExp(
          `Prepared by Watch.*${opened[name]} incidents opened.*How July 2026 went for ${name}`,
          's',
        ),
      );
      expect(new Set(text.toLowerCase().match(/alder|birch|cedar|backstage/g))).toEqual(
        new Set([name.toLowerCase()]),
      );
      expect(pdfImages(attachments[0].content)).toEqual([77]);
    }
  });

  test("takes no other's customer, and drafts the rest when one has left", async () => {
    const { staff, owners, body, run, customer, setTerms } = await mssp();
    const customers = [{ org_id: (await customer('Stranger')).orgId, emails: [] }];
    await expect(
      staff.call('createReportTemplate', { body: { ...body, customers } }),
    ).rejects.toMatchObject(refusedWith('invalid'));
    await setTerms(owners.Alder.orgId, { read_mode: true });
    await setTerms(owners.Birch.orgId, { mssp_org_id: null });
    const { months, last_run } = await run();
    expect(months.map(({ report }) => report?.state)).toEqual([undefined, 'draft']);
    expect(last_run.problem.message).toContain('1 of its customers');
  });
});

test('its quotas include the vendors, and the peers only where there are or may be any', async () => {
  const { customer } = await startProvider();
  const bank = await customer('Bank', { vendor_quota: 4, peer_quota: 0 });
  const { texts } = await slidesOf(
    await exported(bank, await draft(bank, { type: 'business-review' }), 'pptx'),
  );
  const slide = texts.find(([title]) => title === 'Quota utilisation').join('|');
  expect(slide).toContain('Vendors|0 of 4 (0%)');
  expect(slide).not.toContain('Peers');
});
