import { expect, test } from 'vitest';
import { MINUTE, SECOND } from '../../src-shared/time/clock.ts';
import { logOf, startAlerting } from '../support/alerts.ts';
import { AT_JIRA, jira } from '../support/jira.ts';

test.for([
  ['cloud', '/rest/api/3/search/jql'],
  ['data-center', '/rest/api/2/search'],
])('Jira %s gets no second ticket when its answer is lost', async ([edition, searchPath]) => {
  const { owner, connect, raise, pass } = await startAlerting();
  const tickets = [];
  function usual({ path, json }) {
    if (path !== searchPath) {
      tickets.push({ key: `SEC-${tickets.length + 1}`, fields: json.fields });
      return 'hang-up';
    }
    const [, word] = /^description ~ "(\w+)"$/.exec(json.jql);
    return { body: { issues: tickets.filter((it) => JSON.stringify(it).includes(word)) } };
  }
  await connect(jira(edition), { ...AT_JIRA, usual });
  await raise({ host: 'a.example' }, { host: 'b.example' });
  await pass(30 * SECOND);
  expect(tickets).toHaveLength(2);
  const log = await logOf(owner);
  expect(log.map((it) => `${it.state} ${it.reference}`).sort()).toEqual([
    'sent SEC-1',
    'sent SEC-2',
  ]);
});

test('Jira gets no second ticket while its search lags, and gets one that it never made', async () => {
  const { owner, clock, connect, raise, pass } = await startAlerting();
  const tickets = [];
  function usual({ path, json }) {
    const indexed = tickets.filter(({ at }) => at + 4 * MINUTE <= clock.now());
    if (path.includes('/search')) return { body: { issues: indexed } };
    tickets.push({ key: `SEC-${tickets.length + 1}`, fields: json.fields, at: clock.now() });
    return tickets.length === 1 ? { status: 504 } : { status: 201, body: tickets.at(-1) };
  }
  const { answers } = await connect(jira('cloud'), { ...AT_JIRA, usual });
  for (const host of ['made.example', 'lost.example']) {
    await raise({ host });
    for (const wait of [30 * SECOND, 2 * MINUTE, 10 * MINUTE]) await pass(wait);
    answers.push('hang-up');
  }
  expect((await logOf(owner)).map((it) => it.reference)).toEqual(['SEC-2', 'SEC-1']);
  expect(tickets).toHaveLength(2);
});

test('a ticket that may exist, and cannot be searched for, waits for someone to look', async () => {
  const { owner, connect, raise, pass } = await startAlerting();
  const { answers, requests } = await connect(jira('cloud'), AT_JIRA);
  answers.push('hang-up', { status: 403 }, { status: 403 });
  await raise({});
  await pass(30 * SECOND);
  const [failed] = await logOf(owner);
  expect([failed.state, requests.length]).toEqual(['failed', 2]);
  expect(failed.reason).toContain('may have made the ticket');
  await owner.call('retryDelivery', { params: { id: failed.id } });
  await pass(SECOND);
  expect(await logOf(owner)).toMatchObject([{ state: 'sent', reference: 'SEC-7' }]);
});

test('a Jira account that may not search still gets its ticket on a retry', async () => {
  const { owner, connect, raise, pass } = await startAlerting();
  const { answers } = await connect(jira('cloud'), AT_JIRA);
  answers.push({ status: 503 }, { status: 403 });
  await raise({});
  await pass(30 * SECOND);
  expect(await logOf(owner)).toMatchObject([{ state: 'sent', reference: 'SEC-7' }]);
});
