import { expect, test } from 'vitest';
import { Grouping } from '../../src-shared/dashboards/dashboard.ts';
import { ROOT_TAG } from '../../src-shared/tags/tag.ts';
import { DAY, HOUR, MINUTE } from '../../src-shared/time/clock.ts';
import { addRule, disableBuiltIn } from '../support/rules.ts';
import { csv, startWorkspace } from '../support/server.ts';
import { grants } from '../support/tenancy.ts';
import { openIncidents, policyWith, reread } from '../support/triage.ts';

const time_zone = 'Pacific/Auckland';

const executive = (client, query = {}) => client.call('getExecutiveFigures', { query });
const ask = (client, widget, period = {}) =>
  client.call('getWidgetFigures', {
    body: { ...period, widget: { subject: 'incidents', ...widget } },
  });
const pairs = (figures) => figures.map(({ label, value }) => [label, value]);

function figuresIn(reply) {
  if (typeof reply !== 'object' || reply === null) return [];
  return 'query' in reply ? [reply] : Object.values(reply).flatMap(figuresIn);
}

/** Asks the lists for each figure's rows. */
async function expectListsToAgree(client, replies) {
  const figures = figuresIn(replies).filter(({ instead }) => instead !== 'Not monitored');
  const totals = new Map();
  for (const { subject, query, value } of figures) {
    const key = `${subject} ${query}`;
    const name = subject === 'events' ? 'listEvents' : 'listIncidents';
    if (!totals.has(key))
      totals.set(key, (await client.call(name, { body: { query, time_zone, limit: 1 } })).total);
    expect([key, value]).toEqual([key, totals.get(key)]);
  }
  expect(figures.filter(({ value }) => value > 0).length).toBeGreaterThan(40);
}

/** Two months of findings, some of them close to midnight in Auckland, and their triage. */
async function startBusy() {
  const workspace = await startWorkspace();
  const { owner, clock, addMember } = workspace;
  const analyst = await addMember('org-user', 'Night');
  await owner.call('setSla', { body: { policy: policyWith() } });
  const addTag = (body) => owner.call('addTag', { body: { parent_id: ROOT_TAG, ...body } });
  const threat = await addTag({ name: 'threat', is_for_dashboard: true });
  const fraud = await addTag({ name: 'fraud', parent_id: threat.id });
  await addTag({ name: 'carding', parent_id: fraud.id });
  await addTag({ name: 'malware', parent_id: threat.id });
  const modules = ['cve', 'ssl', 'fake-domains', 'web-apps', 'dns'];
  for (const [round, wait] of [
    0,
    29 * DAY + 2 * HOUR + 59 * MINUTE,
    2 * MINUTE,
    20 * DAY,
  ].entries()) {
    clock.sleep(wait);
    const made = await openIncidents(
      owner,
      ...modules.map((module, at) => ({
        module,
        host: `h${(round + at) % 3}.example`,
        issue: `${['Öl "leak", *', 'öl "LEAK", *', 'plain'][at % 3]} ${round}`,
        magnitude: ['high', 'medium', 'low'][(round * 2 + at) % 3],
        tags: ['carding;fraud', 'Malware', 'loose', ''][(round + at) % 4],
      })),
    );
    await owner.edit(made[0], { status: 'acknowledged', assignee: analyst.userId });
    await owner.edit(made[1], { status: 'closed', close_reason: 'informational' });
  }
  const all = await owner.incidents();
  await owner.edit(all[0], { status: 'resolved' });
  await owner.edit(all[2], { archived: true });
  await owner.edit(all[18], { assignee: (await addMember('org-user', 'Nightly')).userId });
  await owner.edit(all[19], { assignee: owner.userId });
  return { ...workspace, analyst };
}

test('every figure of the Executive Dashboard equals the count of its list', async () => {
  const { owner, analyst } = await startBusy();
  const views = [
    { range: '30d', trend: 'weekly' },
    { range: 'all', trend: 'monthly', top: 25 },
    { range: '2026-06-02..2026-06-30', trend: 'quarterly' },
    { range: '1y', trend: 'yearly' },
  ];
  const replies = await Promise.all(views.map((it) => executive(owner, { ...it, time_zone })));
  await expectListsToAgree(owner, replies);
  expect(replies.map((it) => it.incidents.opened.value)).toEqual([15, 19, 5, 19]);
  expect(pairs(replies[1].incidents.trend[0].points)).toEqual([
    ['Jun 2026', 9],
    ['Jul 2026', 10],
  ]);
  expect(replies[1].incidents.tags.map(({ label }) => label).sort()).toEqual(['fraud', 'malware']);

  const long = await executive(owner, { range: '0001-01-01..2026-12-31', trend: 'weekly' });
  const { points } = long.incidents.trend[0];
  expect([points[0].label, points.reduce((sum, it) => sum + it.value, 0)]).toEqual(['Earlier', 19]);

  await owner.call('setUserPermissions', {
    params: { org_id: owner.orgId, uid: analyst.userId },
    body: grants({ cve: 'restricted' }),
  });
  const limited = await executive(analyst, { range: 'all', time_zone });
  expect(limited.incidents.opened.value).toBe(15);
  expect(limited.areas.attack_surface.modules.map((it) => it.module)).not.toContain('cve');
  await expectListsToAgree(analyst, limited);
  const hidden = await ask(analyst, { chart: 'number', query: 'module:cve' });
  expect(hidden.total).toMatchObject({ value: 0, instead: 'No access' });
});

test('every figure of every kind of widget equals the count of its list', async () => {
  const { owner } = await startBusy();
  const widgets = ['incidents', 'events'].flatMap((subject) => [
    ...Grouping.options
      .filter((group_by) => subject === 'incidents' || group_by !== 'priority')
      .map((group_by) => ({ subject, chart: 'bars', group_by, top: 25 })),
    { subject, chart: 'table', group_by: 'tag', under: 'threat', follows_range: false },
    { subject, chart: 'trend', query: 'module:cve OR magnitude:low' },
    { subject, chart: 'trend', query: '-module:cve,dns' },
    { subject, chart: 'doughnut', group_by: 'issue', top: 2 },
    { subject, chart: 'doughnut', group_by: 'reason', top: 1 },
    { subject, chart: 'number', query: 'assignee:night' },
  ]);
  const replies = await Promise.all(widgets.map((it) => ask(owner, it, { time_zone })));
  await expectListsToAgree(owner, replies);
  for (const [at, { total, figures }] of replies.entries()) {
    if (['doughnut', 'trend'].includes(widgets[at].chart))
      expect(figures.reduce((sum, it) => sum + it.value, 0)).toBe(total.value);
  }
});

test('a host counts the incident that it shares with other hosts', async () => {
  const { owner } = await startWorkspace();
  await disableBuiltIn(owner);
  await addRule(owner, { group_by: ['issue'], priority: 1 });
  const made = await openIncidents(owner, {}, {}, { host: 'h0.example', issue: 'other' });
  expect(made.map(({ host }) => host)).toEqual([null, 'h0.example']);
  expect(pairs((await executive(owner)).incidents.top_hosts)).toEqual([
    ['h0.example', 2],
    ['h1.example', 1],
  ]);
});

test('analysts have their time to acknowledge, time to close and SLA kept', async () => {
  const { owner, clock } = await startWorkspace();
  expect((await executive(owner)).team).toMatchObject({ kept: null, minutes_to_close: null });
  await owner.call('setSla', { body: { policy: policyWith() } });
  const [quick, slow] = await openIncidents(owner, {}, {}, {});
  const after = async (minutes, incident, status) => {
    clock.sleep(minutes * MINUTE);
    await owner.edit(await reread(owner, incident), { status, assignee: owner.userId });
  };
  await after(10, quick, 'acknowledged');
  await after(20, quick, 'resolved');
  await after(60, slow, 'in-progress');
  await after(30, slow, 'resolved');
  expect((await executive(owner)).analysts).toMatchObject([
    {
      name: 'Day Shift',
      minutes_to_acknowledge: 50,
      minutes_to_close: 75,
      closed: { value: 2 },
      kept: { value: 1 },
    },
    { name: 'Unassigned', open: { value: 1 }, minutes_to_close: null },
  ]);
});

test('SLA kept leaves out incidents that never had a deadline', async () => {
  const { owner } = await startWorkspace();
  const close = async (incident) =>
    owner.edit(await reread(owner, incident), { status: 'resolved' });
  const [early] = await openIncidents(owner, {});
  await close(early);
  await owner.call('setSla', { body: { policy: policyWith() } });
  const [late] = await openIncidents(owner, { issue: 'later' });
  await close(late);
  const counts = async () => {
    const { closed, timed, kept } = (await executive(owner)).team;
    return [closed.value, timed.value, kept.value];
  };
  expect(await counts()).toEqual([2, 1, 1]);

  await owner.call('setSla', { body: { policy: null } });
  expect(await counts()).toEqual([2, 1, 1]);
});

test('a zero says so when nothing watches the module, or its source has gone silent', async () => {
  const { owner, clock } = await startWorkspace();
  await owner.import(csv({ module: 'ssl', magnitude: 'low' }));
  const said = async () => {
    const { modules } = (await executive(owner, { range: '7d' })).areas.infrastructure;
    const widget = (query) => ask(owner, { chart: 'number', query }, { range: '7d' });
    return [
      ...['ssl', 'dns'].map((key) => modules.find((it) => it.module === key).urgent.instead),
      (await widget('module:ssl priority:P0')).total.instead,
      (await widget('module:dns')).total.instead,
    ];
  };
  expect(await said()).toEqual([null, 'Not monitored', null, 'Not monitored']);
  clock.sleep(9 * DAY);
  expect(await said()).toEqual(['Stale', 'Not monitored', 'Stale', 'Not monitored']);
});

test('a range or a widget that makes no sense is refused by name', async () => {
  const { owner } = await startWorkspace({ jobs: false });
  for (const range of ['0d', '2026-02-30..2026-03-01', '2026-02-02..2026-02-01', 'soon'])
    await expect(executive(owner, { range })).rejects.toThrow('two days in order');
  for (const [widget, message] of [
    [{ chart: 'number', query: 'colour:red' }, 'colour'],
    [{ chart: 'bars', subject: 'events', group_by: 'priority' }, 'Events have no priority'],
    [{ chart: 'doughnut', group_by: 'tag' }, 'make no whole'],
  ])
    await expect(ask(owner, widget)).rejects.toThrow(message);
});
