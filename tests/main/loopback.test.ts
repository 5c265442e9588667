import { expect, test } from 'vitest';
import { visitWith } from '../../src-main/session/loopback.ts';

test.for(['file:///tmp/program', 'custom:open', 'http://idp.test/sign-in'])(
  '%s is never opened',
  async (url) => {
    const opened = [];
    const visit = visitWith(async (address) => void opened.push(address));
    await expect(visit(async () => url, new AbortController().signal)).rejects.toThrow(
      'not a web address',
    );
    expect(opened).toEqual([]);
  },
);

test('a stray request does not end the wait, and cancelling closes the port', async () => {
  const cancel = new AbortController();
  let listener;
  let status;
  const visit = visitWith(async () => {
    ({ status } = await fetch(`${listener}/favicon.ico`));
    cancel.abort();
  });
  const start = async (port) => {
    listener = `http://127.0.0.1:${port}`;
    return 'https://idp.test/sign-in';
  };
  await expect(visit(start, cancel.signal)).rejects.toThrow('Cancelled');
  expect(status).toBe(404);
  await expect(fetch(listener)).rejects.toThrow('fetch failed');
});
