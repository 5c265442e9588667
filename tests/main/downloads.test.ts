import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { diskShelf, partialPath, settleInterrupted } from '../../src-main/downloads/shelf.ts';
import { createHttpSend } from '../../src-shared/client/http.ts';
import { Downloads } from '../../src-shared/downloads/downloads.ts';
import { manualClock } from '../support/clock.ts';
import { scratchFolder } from '../support/programs.ts';

const REPORT = { id: 'report', name: 'Weekly.pdf' };

/** A server that sends the first half of a file, and leaves the rest to the test. */
async function setUp() {
  const folder = scratchFolder();
  const replies = [];
  const server = http.createServer((request, reply) => {
    if (request.method === 'POST') return void reply.end('{"id":"report"}');
    reply.writeHead(200, { 'content-length': 10 }).write('first');
    replies.push(reply);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close().closeAllConnections();
    fs.rmSync(folder, { recursive: true });
  });
  const clock = manualClock();
  let latest;
  const downloads = new Downloads({
    clock,
    shelf: diskShelf(folder),
    history: [],
    onChange: ([first]) => (latest = first),
  });
  const send = createHttpSend(() => `http://127.0.0.1:${server.address().port}`);
  const start = () => downloads.run(send, 'org', { name: 'Weekly', format: 'pdf' });
  async function halfway() {
    const ended = start();
    await vi.waitFor(() => expect(latest?.state).toBe('saving'), 30_000);
    return { ended, reply: replies.at(-1) };
  }
  return { folder, clock, downloads, start, halfway, files: () => fs.readdirSync(folder) };
}

test('a file has a temporary name until it is whole, and never replaces another', async () => {
  const { folder, halfway, files } = await setUp();
  fs.writeFileSync(path.join(folder, 'Weekly.pdf'), 'older');
  const { ended, reply } = await halfway();
  expect(files()).toEqual(['Weekly.pdf', 'Weekly.pdf.report.part']);
  reply.end('-half');
  expect(await ended).toMatchObject({ state: 'done', name: 'Weekly (2).pdf', bytes: 10 });
  expect(files().map((name) => fs.readFileSync(path.join(folder, name), 'utf8'))).toEqual([
    'first-half',
    'older',
  ]);
});

test.for([
  ['cancelled', ({ downloads }) => downloads.cancel('report'), { state: 'cancelled' }],
  [
    'cut off',
    (_, reply) => reply.destroy(),
    { state: 'failed', error: 'The connection to the server was lost.' },
  ],
  [
    'stalled for 8 s',
    ({ clock }) => clock.advance(8000),
    { state: 'failed', error: 'The server stopped sending.' },
  ],
])('a download that is %s leaves no file', async ([, interrupt, outcome]) => {
  const place = await setUp();
  const { ended, reply } = await place.halfway();
  interrupt(place, reply);
  expect(await ended).toMatchObject(outcome);
  expect(place.files()).toEqual([]);
});

test.runIf(fs.existsSync('/dev/full'))('a full disk is named, and leaves no file', async () => {
  const { folder, start, files } = await setUp();
  fs.symlinkSync('/dev/full', partialPath(folder, REPORT));
  expect(await start()).toMatchObject({
    state: 'failed',
    error: expect.stringContaining('is full'),
  });
  expect(files()).toEqual([]);
});

test('what a crash left half written is removed at the next start', async () => {
  const { folder, files } = await setUp();
  fs.writeFileSync(partialPath(folder, REPORT), 'first');
  expect(await settleInterrupted(folder, [{ ...REPORT, state: 'saving' }])).toMatchObject([
    { state: 'failed' },
  ]);
  expect(files()).toEqual([]);
});
