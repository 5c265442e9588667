import OpenAI from 'openai';
import { expect, onTestFinished, test } from 'vitest';
import { complete } from '../../src-server/assistant/endpoint.ts';
import { readSettings } from '../../src-server/assistant/settings.ts';
import { chunk, KEY, startModel, WEBM } from '../support/model.ts';
import { csv, eventually, refusedWith } from '../support/server.ts';
import { startProvider } from '../support/tenancy.ts';

async function start(...rows) {
  const server = await startProvider();
  const { provider } = server;
  const model = await startModel();
  onTestFinished(model.stop);
  await provider.call('changeNetworkSettings', { body: { allowed_ranges: ['127.0.0.1'] } });
  await provider.call('setAssistantEndpoint', { body: model.endpoint });
  const owner = await server.customer('Globex');
  await owner.import(csv(...(rows.length > 0 ? rows : [{ magnitude: 'high' }])));
  const [{ incident_id: id }] = await owner.incidents();
  const within = { orgId: owner.orgId };
  const ask = (who = owner, more = {}) =>
    who.call('requestSummary', { body: { kind: 'incident', id, ...more } }, within);
  const ended = (params, who = owner) =>
    eventually(async () => {
      const summary = await who.call('getSummary', { params }, within);
      expect(summary.state).not.toMatch(/queued|running/);
      return summary;
    });
  return { ...server, owner, model, id, within, ask, ended };
}

test('a summary is there word by word, names its sources, and is not asked for twice', async () => {
  const { owner, model, id, ask, ended } = await start();
  const goOn = model.hold();
  const params = await ask();
  await eventually(async () =>
    expect(await owner.call('getSummary', { params })).toMatchObject({
      state: 'running',
      text: 'A finding ',
    }),
  );
  goOn();
  const [event] = await owner.events();
  expect(await ended(params)).toMatchObject({
    text: 'A finding on one host [1].',
    model: 'small',
    sources: [{ label: 'INC-1', path: `/incidents/${id}` }, { path: `/events/${event.id}` }],
    sent: model.requests[0].body.messages[1].content,
  });
  expect([await ask(), model.requests.length]).toEqual([params, 1]);

  await owner.call('rateSummary', { params, body: { helpful: false, comment: 'Wrong host' } });
  expect((await ended(params)).helpful).toBe(false);
  await owner.call('commentOnIncident', { params: { id }, body: { comment: 'Patched today.' } });
  expect((await ended(await ask())).sent).toContain('Patched today.');
});

test("the protocol's official client sends the same requests, and reads the same answers", async () => {
  const { owner, model, ask, ended } = await start();
  const { text } = await ended(await ask());
  const heard = await owner.call('transcribeSpeech', { body: WEBM });
  const [chat, speech] = model.requests.splice(0);

  const client = new OpenAI({ baseURL: model.endpoint.base_url, apiKey: KEY });
  const stream = client.chat.completions.stream({ model: 'small', messages: chat.body.messages });
  expect(await stream.finalContent()).toBe(text);
  const file = new File([WEBM], 'speech.webm', { type: 'audio/webm' });
  expect(
    await client.audio.transcriptions.create({ model: 'ears', response_format: 'json', file }),
  ).toEqual(heard);
  const described = async ({ body: { file: sound, ...body }, ...request }) => ({
    ...request,
    body,
    sound: sound && [sound.name, sound.type, await sound.bytes()],
  });
  expect(await Promise.all([chat, speech].map(described))).toEqual(
    await Promise.all(model.requests.map(described)),
  );
});

test('no secret and no internal comment is sent, even when staff ask', async () => {
  const leak = { module: 'credentials', magnitude: 'high', account: 'a@globex.example' };
  const { owner, provider, model, id, within, ask, ended } = await start({
    ...leak,
    password: 'sunflower',
    description: 'Paid with 4111 1111 1111 1111, key AKIAIOSFODNN7EXAMPLE',
  });
  const say = (who, comment) =>
    who.call('commentOnIncident', { params: { id }, body: { comment } }, within);
  await say(provider, 'Between us, the customer is careless.');
  await say(owner, 'They still use sunflower on the VPN, and the new password is Tr0ub4dor.');
  await ended(await ask(provider), provider);
  const sent = JSON.stringify(model.requests[0].body);
  expect(sent).toContain('They still use [removed] on the VPN');
  expect(sent).not.toMatch(/careless|sunflower|Tr0ub4dor|4111|1111|AKIA/);
  expect(Object.keys(model.requests[0].body).sort()).toEqual(['messages', 'model', 'stream']);
});

test('a feed item is summarised, unless its marking keeps it in the organisation', async () => {
  const { owner, model, ended } = await start();
  const ask = async (tlp) => {
    const body = { title: 'A new loader', body: 'It arrives by mail.', menu: 'news', tlp };
    const { id } = await owner.call('addResearch', { body });
    return owner.call('requestSummary', { body: { kind: 'feed-item', id } });
  };
  expect((await ended(await ask('green'))).sent).toContain('Text: It arrives by mail.');
  await expect(ask('amber')).rejects.toThrow('It is marked TLP:AMBER');
  expect(model.requests).toHaveLength(1);
});

test('an incident that comes of marked intelligence is not sent', async () => {
  const { ask, model } = await start({ magnitude: 'high', tags: 'tlp:red' });
  await expect(ask()).rejects.toThrow('It is marked TLP:RED');
  expect(model.requests).toEqual([]);
});

test('nor is one with a mark on an event that would not be sent itself', async () => {
  const { owner, model } = await start();
  const rows = Array.from({ length: 20 }, (_, at) => ({ host: 'many.example', location: `${at}` }));
  await owner.import(csv(...rows));
  const [{ id, revision, incident_id }] = (await owner.events())
    .filter(({ host }) => host === 'many.example')
    .toSorted((one, other) => (one.id < other.id ? -1 : 1));
  await owner.call('editEvent', { params: { id }, body: { revision, add_tags: ['tlp:amber'] } });
  await expect(
    owner.call('requestSummary', { body: { kind: 'incident', id: incident_id } }),
  ).rejects.toThrow('It is marked TLP:AMBER');
  expect(model.requests).toEqual([]);
});

test('a summary is its maker’s alone, and a customer can be kept from the endpoint', async () => {
  const { owner, provider, model, hire, ask, ended, setTerms } = await start();
  const params = await ask();
  await ended(params);
  const colleague = await hire(owner.orgId, 'admin', 'Colleague');
  await expect(colleague.call('getSummary', { params })).rejects.toMatchObject(
    refusedWith('not_found'),
  );
  const auditor = await hire(owner.orgId, 'audit', 'Auditor');
  expect(await ended(await ask(auditor), auditor)).toMatchObject({ state: 'done', sent: null });
  model.requests.pop();
  await setTerms(owner.orgId, { flags: { ai_assistant: false } });
  expect(await owner.call('getAssistants', {})).toMatchObject({ summaries: false, voice: false });
  await expect(ask()).rejects.toThrow('turned off for this organisation');
  await expect(owner.call('transcribeSpeech', { body: WEBM })).rejects.toThrow('turned off');
  await provider.call('setAssistantEndpoint', { body: { base_url: '' } });
  await expect(ask()).rejects.toThrow('No AI model is set up for summaries');
  expect(model.requests).toHaveLength(1);
});

test('an endpoint that refuses, breaks off or talks nonsense gets a clear message', async () => {
  const { owner, model, ask, ended } = await start();
  const streams = (text) => (response) => response.end(text);
  for (const [misbehave, message] of [
    [(_, answer) => answer(401, { error: KEY }), /refused the API key \(status 401\)\.$/],
    [(_, answer) => answer(429, { error: { message: `Slow, ${KEY}` } }), /status 429\. Slow, …$/],
    [streams('<html>Sign in to the guest network</html>'), /not in the OpenAI-compatible format/],
    [streams('data: {"choices": 7}\n\n'), /not in the OpenAI-compatible format/],
    [streams(chunk({ content: 'Half' })), /broke off/],
    [streams('data: {"error": {"message": "Out of memory"}}\n\n'), /gave up: Out of memory/],
    [streams(chunk({ refusal: 'I cannot help' }, 'stop')), /declined: I cannot help/],
    [streams(chunk({ content: ' \0' }, 'stop')), /wrote nothing/],
    [(response) => response.write(chunk({ content: 'x'.repeat(9000) })), /8,000 characters/],
    [(response) => response.destroy(), /did not answer/],
  ]) {
    model.misbehave = misbehave;
    const { state, problem } = await ended(await ask());
    expect([state, problem.message]).toEqual(['failed', expect.stringMatching(message)]);
  }
  model.misbehave = streams('No JSON');
  await expect(owner.call('transcribeSpeech', { body: WEBM })).rejects.toThrow('compatible format');
  const whole = { choices: [{ message: { content: 'All at once.' }, finish_reason: 'stop' }] };
  model.misbehave = (_, answer) => answer(200, whole);
  expect((await ended(await ask())).text).toBe('All at once.');
});

test('a slow endpoint holds up nothing else, can be stopped, and is given up in the end', async () => {
  const { owner, world, model, ask, ended } = await start();
  model.hold();
  const params = await ask();
  await eventually(() => expect(model.requests).toHaveLength(1));
  await owner.edit((await owner.incidents())[0], { priority: 0 });
  await owner.call('cancelJob', { params });
  expect((await ended(params)).state).toBe('cancelled');
  const question = { instructions: '', material: '', timeout: 50 };
  await expect(complete(world, await readSettings(world.db.read), question)).rejects.toThrow(
    /did not answer\. \S+ took more than 50 ms/,
  );
});

test('the key is never given back, and does not follow a change of address', async () => {
  const { provider, model } = await start();
  const { password: _, ...endpoint } = model.endpoint;
  const tried = (change) =>
    provider.call('testAssistantEndpoint', {
      body: { endpoint: { ...endpoint, ...change }, question: 'Well?' },
    });
  expect(await tried({})).toEqual({
    ok: true,
    message: 'small answered: A finding on one host [1].',
  });
  const other = await startModel();
  onTestFinished(other.stop);
  expect((await tried({ base_url: other.endpoint.base_url })).ok).toBe(false);
  expect(other.requests[0].authorization).toBeUndefined();
  expect(JSON.stringify(await provider.call('getAssistantSettings', {}))).not.toContain(KEY);
  await provider.call('changeNetworkSettings', { body: { allowed_ranges: [] } });
  expect([(await tried({})).ok, model.requests.length]).toEqual([false, 1]);
});

test('what is no sound, or too much of it, is refused before it is sent', async () => {
  const { owner, model } = await start();
  const sending = (body) => expect(owner.call('transcribeSpeech', { body })).rejects;
  await sending(new Uint8Array(10)).toThrow('not WebM, Ogg, MP4 or WAV');
  await sending(new Uint8Array(2 * 1024 * 1024 + 1)).toThrow('at most 2 MB');
  expect(model.requests).toEqual([]);
});
