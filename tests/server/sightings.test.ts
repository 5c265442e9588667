import { expect, test } from 'vitest';
import { DAY, toInstant } from '../../src-shared/time/clock.ts';
import { csv, refusedWith, startWorkspace } from '../support/server.ts';

test('a later report adds its CVEs and its score, and erases no evidence', async () => {
  const { owner } = await startWorkspace();
  await owner.import(
    csv({ cves: 'CVE-2020-1111', cvss: 5, description: 'First words', note: 'Seen by hand' }),
  );
  await owner.import(csv({ cves: 'CVE-2024-2222', cvss: 6.5 }));
  const [{ id }] = await owner.events();
  expect(await owner.call('getEvent', { params: { id } })).toMatchObject({
    cves: ['CVE-2020-1111', 'CVE-2024-2222'],
    cvss: 6.5,
    description: 'First words',
    evidence: [{ text: 'Seen by hand' }],
  });
  expect(await owner.incidents({ search_string: 'CVE-2024-2222' })).toMatchObject([{ events: 1 }]);
});

test('one URL in several spellings is one event', async () => {
  const { owner } = await startWorkspace();
  const urls = [
    'Bücher.example/a',
    'xn--bcher-kva.example/a',
    'https://A.example',
    'hxxps://a[.]example/',
  ];
  expect(await owner.import(csv(...urls.map((url) => ({ url, host: '' }))))).toMatchObject({
    created: 2,
    duplicate: 2,
  });
});

test('an incident of very many events is found by any of them', async () => {
  const { owner } = await startWorkspace();
  await owner.import(
    csv(...Array.from({ length: 300 }, (_, index) => ({ location: `user${index}@big.example` }))),
  );
  expect(await owner.incidents({ search_string: 'user299@' })).toHaveLength(1);
  expect(await owner.incidents({ search_string: 'user300@' })).toHaveLength(0);
});

async function resolved(...rows) {
  const { owner, clock } = await startWorkspace();
  await owner.import(csv(...rows));
  await owner.edit((await owner.incidents())[0], { status: 'resolved' });
  return {
    owner,
    seeLater: (row) =>
      clock.sleep(DAY) ?? owner.import(csv({ ...row, seen_at: toInstant(clock.now()) })),
  };
}

test('a false positive stays closed even for an event that was once resolved', async () => {
  const { owner, seeLater } = await resolved({ port: 1 }, { port: 2 });
  await seeLater({ port: 1 });
  await owner.edit((await owner.incidents())[0], {
    status: 'closed',
    close_reason: 'false-positive',
    comment: 'It is a honeypot.',
  });
  expect(await seeLater({ port: 2 })).toMatchObject({ created: 0 });
  expect(await owner.incidents()).toMatchObject([{ status: 'closed' }]);
});

test("a finding that comes back joins its group's open incident, if there is one", async () => {
  const { owner, seeLater } = await resolved({ port: 1 });
  await owner.import(csv({ port: 2, seen_at: '2020-01-01' }));
  await seeLater({ port: 1 });
  expect(await owner.incidents()).toMatchObject([
    { status: 'resolved' },
    { status: 'open', events: 2 },
  ]);
});

test('a part of an upload can be sent again, but not changed', async () => {
  const { owner } = await startWorkspace();
  const { id } = await owner.call('startUpload', { body: Buffer.from('one ') });
  const put = (offset, text) =>
    owner.call('continueUpload', { params: { id }, query: { offset }, body: Buffer.from(text) });
  await put(4, 'two ');
  await put(8, 'more');
  expect(await put(4, 'two ')).toEqual({ id, size: 12 });
  await expect(put(4, 'else')).rejects.toMatchObject(refusedWith('invalid'));
});
