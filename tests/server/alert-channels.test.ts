import { createHmac } from 'node:crypto';
import { expect, test } from 'vitest';
import { rememberLinkOrigin } from '../../src-server/alerts/links.ts';
import { DAY, HOUR, MINUTE, SECOND, toInstant } from '../../src-shared/time/clock.ts';
import { rowReader } from '../isolation/database.ts';
import { hosts, logOf, SIGNING_KEY, SIGNING_SECRET, startAlerting } from '../support/alerts.ts';
import { workbookSheets } from '../support/documents.ts';
import { AT_JIRA, CREATED, jira, TOKEN } from '../support/jira.ts';

const WEBHOOK = { kind: 'webhook', secret: SIGNING_SECRET };
const KINDS = [WEBHOOK, { kind: 'slack' }, { kind: 'teams' }, jira('cloud')];

const HOSTILE = '<!channel> *now* [go](https://bad.test) {noformat} [~admin] !bad.test/x.png!';
/** Titles at their longest, of what takes most room once it is escaped or encoded. */
const BULKY = ['&', '語', '"'].flatMap((letter, index) =>
  hosts(40, { title: letter.repeat(500) }, `${'a'.repeat(60)}.`.repeat(3) + index),
);

/** Every object in a JSON value. */
const nodesOf = (value) =>
  value && typeof value === 'object' ? [value, ...Object.values(value).flatMap(nodesOf)] : [];

test('a webhook is signed as Standard Webhooks says, under one id through its retries', async () => {
  const { owner, clock, connect, raise, pass } = await startAlerting();
  const { requests, answers, rule } = await connect(WEBHOOK);
  answers.push({ status: 500 });
  await raise({ title: 'Öffentlich', magnitude: 'high' });
  await pass(30 * SECOND);

  const [{ id }] = await logOf(owner);
  const times = [clock.now() / SECOND - 30, clock.now() / SECOND];
  expect(requests.map((it) => it.headers)).toMatchObject(
    times.map((time, index) => {
      const signed = createHmac('sha256', SIGNING_KEY).update(`${id}.${time}.`);
      return {
        'webhook-id': id,
        'webhook-timestamp': `${time}`,
        'webhook-signature': `v1,${signed.update(requests[index].bytes).digest('base64')}`,
      };
    }),
  );
  expect(requests[1].json).toMatchObject({
    type: 'picket.alert',
    data: {
      organisation: { id: owner.orgId, name: 'Acme' },
      rule: { id: rule.id, version: 1, title: 'Web findings' },
      total: 1,
      incidents: [{ display_id: 'INC-1', cause: 'opened', priority: 'P0', host: 'a.example' }],
    },
  });
});

test('Slack gets evidence only as escaped plain text, within its limits', async () => {
  const { connect, raise } = await startAlerting();
  const { requests } = await connect({ kind: 'slack' });
  await raise({ title: HOSTILE, magnitude: 'high' }, ...BULKY);

  const [{ json, bytes }] = requests;
  expect(nodesOf(json).filter((it) => it.text?.includes?.('*now*'))).toEqual([
    { type: 'plain_text', emoji: false, text: expect.stringMatching(/^&lt;!channel&gt; /) },
  ]);
  expect(bytes.toString()).not.toMatch(/<!|bad\.test|&[a-z]*…/);
  expect(json).toMatchObject({
    unfurl_links: false,
    text: expect.stringContaining('121 incidents'),
  });
  expect(json.blocks.length).toBeLessThanOrEqual(50);
  expect(json.blocks[0].text.text.length).toBeLessThanOrEqual(150);
  expect(JSON.stringify(json.blocks).length).toBeLessThan(13_000);
  expect(json.blocks.at(-1).elements[0].text).toContain('And 111 more.');
});

test('Teams gets a card with no element that reads Markdown, under 28 KB', async () => {
  const { world, connect, raise } = await startAlerting();
  await rememberLinkOrigin(world, 'https://picket.example');
  const { requests } = await connect({ kind: 'teams' }, { usual: () => ({ status: 202 }) });
  await raise({ title: HOSTILE, magnitude: 'high' }, ...BULKY.slice(40));

  const [{ json, bytes }] = requests;
  expect(json).toMatchObject({
    type: 'message',
    attachments: [{ contentType: 'application/vnd.microsoft.card.adaptive' }],
  });
  const nodes = nodesOf(json);
  expect(new Set(nodes.filter((it) => 'text' in it).map((it) => it.type))).toEqual(
    new Set(['TextRun']),
  );
  expect(new Set(nodes.flatMap((it) => (it.url ? new URL(it.url).host : [])))).toEqual(
    new Set(['picket.example']),
  );
  expect(bytes.toString()).toContain('[go](hxxps://bad[.]test)');
  expect(Math.max(bytes.length, 2 * bytes.toString().length)).toBeLessThan(28_000);
});

test("a Teams connector's refusal inside an answer of 200 is not taken for success", async () => {
  const { owner, connect, raise } = await startAlerting();
  const { answers } = await connect({ kind: 'teams' });
  answers.push({
    body: 'Failed: Microsoft Teams endpoint returned HTTP error 429 with ContextId 1',
  });
  await raise({});
  expect(await logOf(owner)).toMatchObject([{ state: 'retrying' }]);
});

test('Jira Cloud gets a ticket for each of a few incidents, and one for a flood', async () => {
  const { owner, connect, raise, pass } = await startAlerting();
  const { requests } = await connect(jira('cloud'), AT_JIRA);
  await raise({ title: HOSTILE.repeat(9) }, { host: 'b.example' });
  await pass(HOUR);
  await raise(...BULKY);

  expect(requests.map((it) => it.path)).toEqual(Array(3).fill('/rest/api/3/issue'));
  expect(requests[0].headers.authorization).toBe(`Basic ${btoa(`bot@acme.example:${TOKEN}`)}`);
  for (const { fields } of requests.map((it) => it.json)) {
    expect(fields).toMatchObject({
      project: { key: 'SEC' },
      issuetype: { name: 'Task' },
      summary: expect.stringMatching(/^.{1,254}$/),
      description: { type: 'doc', version: 1 },
    });
    expect(nodesOf(fields.description).filter((it) => it.text === '')).toEqual([]);
    expect(JSON.stringify(fields.description).length).toBeLessThan(32_767);
  }
  expect(requests.map((it) => /INC-\d|\d+ incidents/.exec(it.json.fields.summary)[0])).toEqual([
    'INC-1',
    'INC-2',
    '120 incidents',
  ]);
  expect((await logOf(owner))[0]).toMatchObject({ state: 'sent', reference: 'SEC-7' });
  expect((await owner.call('listIssueTrackers', { query: {} })).total).toBe(1);
  expect((await owner.call('listIssueTrackers', { query: { type: 'chat' } })).total).toBe(0);
});

test('Jira Data Center gets evidence fenced off, and the report as an attachment', async () => {
  const { connect, raise } = await startAlerting();
  const { requests } = await connect(jira('data-center'), { ...AT_JIRA, attach_report: true });
  await raise({ title: HOSTILE });

  const [issue, { path, headers, bytes }] = requests;
  expect([issue.path, issue.headers.authorization]).toEqual([
    '/rest/api/2/issue',
    `Bearer ${TOKEN}`,
  ]);
  const parts = issue.json.fields.description.split('{noformat}');
  expect(parts.map((part) => /\*now\*|x\[\.\]png/.test(part))).toEqual([
    false,
    false,
    false,
    true,
    false,
  ]);
  expect(parts.join()).not.toContain('[~');
  expect([path, headers['x-atlassian-token']]).toEqual([
    '/rest/api/2/issue/SEC-7/attachments',
    'no-check',
  ]);
  const file = (await new Response(bytes, { headers }).formData()).get('file');
  expect((await workbookSheets(await file.arrayBuffer())).Events).toHaveLength(2);
});

test('a ticket whose attachment is refused is not made twice, and a login page is no ticket', async () => {
  const { owner, connect, raise, pass } = await startAlerting();
  const { answers, requests } = await connect(jira('cloud'), { ...AT_JIRA, attach_report: true });
  answers.push(CREATED, { status: 503 }, { body: '<html>Log in</html>' });
  await raise({});
  await pass(HOUR);
  await raise({ host: 'b.example' });
  expect(await logOf(owner)).toMatchObject([
    { state: 'failed', reason: expect.stringContaining('no ticket') },
    { state: 'sent', reference: 'SEC-7', reason: expect.stringContaining('not attached') },
  ]);
  expect(requests).toHaveLength(3);
});

test.for(KINDS)('$kind is left alone for as long as Retry-After says', async (kind) => {
  const { owner, clock, connect, raise, pass } = await startAlerting();
  const { requests, answers, params } = await connect(kind, AT_JIRA);
  answers.push({ status: 429, headers: { 'retry-after': '600' } });
  await raise({});
  const until = clock.now() + 10 * MINUTE;
  expect(await logOf(owner)).toMatchObject([
    { state: 'retrying', next_attempt_at: toInstant(until) },
  ]);
  await owner.call('testIntegration', { params });
  await owner.call('retryDeliveries', {});
  await pass(10 * MINUTE - 1);
  expect(requests).toHaveLength(1);
  await pass(1);
  expect((await logOf(owner)).map((it) => it.state)).toEqual(['sent', 'sent']);
});

test('Retry-After can be a date, and nonsense in it is ignored', async () => {
  const { owner, clock, connect, raise, pass } = await startAlerting();
  const { answers } = await connect(WEBHOOK);
  const date = new Date(clock.now() + HOUR);
  answers.push(
    ...[date.toUTCString(), 'soon'].map((it) => ({ status: 503, headers: { 'retry-after': it } })),
  );
  await raise({});
  expect((await logOf(owner))[0].next_attempt_at).toBe(toInstant(date.getTime()));
  await pass(HOUR);
  expect((await logOf(owner))[0].next_attempt_at).toBe(toInstant(clock.now() + 2 * MINUTE));
});

test.for([
  [WEBHOOK, { status: 302, headers: { location: '/elsewhere' } }, 'Redirects are not followed'],
  [WEBHOOK, { status: 403, body: 'An inner page' }, /answered HTTP 403\.$/],
  [KINDS[1], { status: 410, body: 'channel_is_archived' }, 'channel_is_archived'],
  [
    KINDS[2],
    { status: 400, body: { error: { code: 'TriggerIsNotEnabled' } } },
    'TriggerIsNotEnabled',
  ],
  [
    KINDS[3],
    { status: 400, body: { errors: { project: `Not for ${TOKEN}` } } },
    'project: Not for …',
  ],
])(
  'a refusal fails at once, with its reason, and can be retried: %#',
  async ([kind, answer, reason]) => {
    const { owner, connect, raise, pass } = await startAlerting();
    const { answers, requests } = await connect(kind, AT_JIRA);
    answers.push(answer);
    await raise({});
    await pass(DAY);
    const [{ id, ...failed }] = await logOf(owner);
    expect(failed).toMatchObject({ state: 'failed', reason: expect.stringMatching(reason) });
    expect(requests).toHaveLength(1);
    await owner.call('retryDelivery', { params: { id } });
    await pass();
    expect(await logOf(owner)).toMatchObject([{ state: 'sent', attempts: 2, reason: null }]);
    await expect(owner.call('retryDelivery', { params: { id } })).rejects.toThrow(
      'nothing to retry',
    );
  },
);

test('a server that keeps hanging up gets eight attempts, and a test gets one', async () => {
  const { owner, connect, raise, pass } = await startAlerting();
  const { requests, params } = await connect(WEBHOOK, { usual: () => 'hang-up' });
  await raise({});
  const { message_id } = await owner.call('testIntegration', { params });
  for (let round = 0; round < 9; round += 1) await pass(round && 12 * HOUR);
  expect(await logOf(owner)).toMatchObject([
    { message_id, state: 'failed', attempts: 1 },
    { state: 'failed', attempts: 8, next_attempt_at: null },
  ]);
  expect(requests).toHaveLength(9);
});

test('what a dead process was sending goes once its claim has lapsed', async () => {
  const { world, clock, connect, raise, pass } = await startAlerting();
  const { requests, answers } = await connect(WEBHOOK);
  answers.push({ status: 500 });
  await raise({});
  const abandoned = { state: 'sending', claim: 'gone', due_at: clock.now() + 5 * MINUTE };
  await world.db.write('test', ({ sql }) => sql.updateTable('deliveries').set(abandoned).execute());
  await pass(5 * MINUTE);
  expect(requests).toHaveLength(2);
});

test('an address that the operator has not allowed is not contacted until it is', async () => {
  const { owner, connect, raise, pass } = await startAlerting();
  const allow = (allowed_ranges) =>
    owner.call('changeNetworkSettings', { body: { allowed_ranges } });
  const { requests } = await connect(WEBHOOK);
  await allow([]);
  await raise({});
  expect(requests).toEqual([]);
  expect(await logOf(owner)).toMatchObject([
    { state: 'held', reason: expect.stringContaining('allowed ranges') },
  ]);
  await allow(['127.0.0.1']);
  await pass();
  expect(requests).toHaveLength(1);
});

test('secrets are in no reply and no row, and a token does not follow a new address', async () => {
  const { owner, world, connect, raise } = await startAlerting();
  const hook = await connect(WEBHOOK);
  const { params, url } = await connect({ ...jira('cloud'), name: 'Tickets' }, AT_JIRA);
  await owner.call('editIntegration', { params, body: { secret: `${TOKEN}-2` } });
  await raise({});
  const rows = [...(await (await rowReader(world))())];
  const listed = await owner.call('listIntegrations', { query: {} });
  expect(listed.items.map((it) => it.address)).toEqual([hook.url, url]);
  expect(JSON.stringify([rows, listed])).not.toMatch(/a-secret-path|whsec_|a-jira-token/);
  await expect(owner.call('editIntegration', { params, body: { url: hook.url } })).rejects.toThrow(
    'enter the token again',
  );
});

test('settings that cannot work are refused by name', async () => {
  const { owner } = await startAlerting();
  for (const [body, message] of [
    [{ kind: 'slack', url: 'hooks.chat.example/x' }, 'starts with https://'],
    [{ kind: 'slack', url: 'http://hooks.chat.example/x' }, 'must start with https://'],
    [{ ...WEBHOOK, url: 'https://me:word@hooks.example' }, 'Leave the user name'],
    [{ kind: 'webhook' }, 'Enter a signing secret'],
    [{ kind: 'webhook', secret: 'whsec_short' }, '24 to 64 bytes'],
    [{ kind: 'jira', secret: TOKEN, jira: { edition: 'cloud', project: 'SEC' } }, 'e-mail address'],
  ]) {
    const full = { name: 'On call', url: 'https://hooks.example/x', ...body };
    await expect(owner.call('createIntegration', { body: full })).rejects.toThrow(message);
  }
});

test('an integration that is turned off or deleted sends no more', async () => {
  const { owner, connect, raise, pass } = await startAlerting();
  const { requests, params, rule } = await connect(WEBHOOK, { usual: () => ({ status: 500 }) });
  const turn = (enabled) => owner.call('editIntegration', { params, body: { enabled } });
  await raise({});
  await turn(false);
  await pass(HOUR);
  await turn(true);
  await raise({ host: 'b.example' });
  await expect(owner.call('deleteIntegration', { params })).rejects.toThrow('used by 1 alert rule');
  await owner.call('deleteRule', { params: { id: rule.id } });
  await owner.call('deleteIntegration', { params });
  await pass(HOUR);
  expect(await logOf(owner)).toMatchObject([
    { state: 'skipped', reason: 'The integration was deleted.', is_retriable: false },
    { state: 'skipped', reason: 'The integration was turned off.' },
  ]);
  expect(requests).toHaveLength(2);
});
