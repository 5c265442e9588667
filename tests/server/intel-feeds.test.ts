import { randomUUID } from 'node:crypto';
import { expect, onTestFinished, test } from 'vitest';
import { startDueFeeds } from '../../src-server/intel/duties.ts';
import { mailNewItems } from '../../src-server/intel/mail.ts';
import { DAY, HOUR, MINUTE, SECOND } from '../../src-shared/time/clock.ts';
import { domainIndicator, leakPosts, rss } from '../support/intel.ts';
import { startMailServer } from '../support/mail.ts';
import { listenForRequests } from '../support/receiver.ts';
import { csv, eventually, refusedWith, startWorkspace } from '../support/server.ts';

async function startFeed(body, answer) {
  const workspace = await startWorkspace();
  const { owner } = workspace;
  await owner.call('changeNetworkSettings', { body: { allowed_ranges: ['127.0.0.1/32'] } });
  const site = await listenForRequests(({ path, headers }) =>
    answer(new URL(path, 'http://feed.test'), headers),
  );
  onTestFinished(site.stop);
  const { id } = await owner.call('addFeed', {
    body: { name: 'A feed', ...body, url: site.url + (body.url ?? '/feed') },
  });
  const params = { id };
  const ran = (meanwhile = () => {}) =>
    eventually(async () => {
      meanwhile();
      const feed = (await owner.call('listFeeds', {})).items.find((it) => it.id === id);
      expect(feed.job_id).toBeNull();
      return feed;
    });
  const again = (meanwhile) => owner.call('fetchFeed', { params }).then(() => ran(meanwhile));
  const total = async (name) => (await owner.call(name, { query: {} })).total;
  return { ...workspace, site, params, ran, again, total };
}

test('every public feed is off until chosen, and keeps to its least interval', async () => {
  const { owner } = await startWorkspace({ jobs: false });
  const { items } = await owner.call('listFeeds', {});
  expect(items.length).toBeGreaterThan(8);
  expect(items.filter((it) => it.enabled || !it.terms)).toEqual([]);
  const params = { id: 'nvd' };
  await expect(owner.call('fetchFeed', { params })).rejects.toThrow('Switch NVD on first');
  await expect(owner.call('changeFeed', { params, body: { hours: 1 } })).rejects.toThrow(
    'at most every 2 hours',
  );
  await expect(owner.call('removeFeed', { params })).rejects.toMatchObject(
    refusedWith('wrong_state'),
  );
  expect(
    (await owner.call('changeFeed', { params, body: { enabled: true } })).job_id,
  ).not.toBeNull();
});

test('a file is fetched on its schedule, only if it has changed, and a failure keeps the old data', async () => {
  const { owner, world, clock, site, params, ran, again, total } = await startFeed(
    { kind: 'file', menu: 'hacktivism', hours: 6 },
    (_, headers) =>
      headers['if-none-match'] === '"1"'
        ? { status: 304 }
        : { body: rss('One', 'Two'), headers: { etag: '"1"' } },
  );
  expect(await ran()).toMatchObject({ read: 2, created: 2, failure: null });
  expect((await owner.call('listFeedItems', { query: { menu: 'hacktivism' } })).total).toBe(2);
  const later = async (time) => {
    clock.advance(time);
    await startDueFeeds(world);
    return ran();
  };
  await later(5 * HOUR);
  expect(site.requests).toHaveLength(1);
  expect(await later(HOUR)).toMatchObject({ read: 0, failure: null });
  expect(site.requests).toHaveLength(2);

  for (const [answer, failure] of [
    [{ body: '<!DOCTYPE html><html>Sign in</html>' }, 'a web page'],
    [{ body: csv({}) }, 'holds findings'],
    [{ body: rss('Three').slice(0, -30), headers: { etag: '"2"' } }, ''],
    [{ status: 429, headers: { 'retry-after': '7200' } }, 'answered 429'],
  ]) {
    site.answers.push(answer);
    expect((await again()).failure).toContain(failure);
    expect(await total('listFeedItems')).toBe(2);
  }
  expect(await owner.call('getIntelOverview', {})).toMatchObject({ failing_feeds: ['A feed'] });
  await expect(owner.call('fetchFeed', { params })).rejects.toThrow('again in 120 minutes');
  expect((await later(HOUR)).failure).toContain('429');
  expect(await later(HOUR)).toMatchObject({ read: 0, failure: null });
  expect(await owner.events()).toEqual([]);
});

test('a URL ends when the last list that had it drops it, and is active again if it returns', async () => {
  const lists = { '/feed': 'a b c', '/other': 'c d' };
  const { owner, clock, site, ran, again } = await startFeed({ kind: 'urls' }, ({ pathname }) => ({
    body: lists[pathname].replace(/(\w) ?/g, 'https://$1.test/login\n') || '# Nothing',
  }));
  await ran();
  const other = { name: 'Other', kind: 'urls', url: `${site.url}/other` };
  const params = { id: (await owner.call('addFeed', { body: other })).id };
  const active = async () => {
    const { items } = await owner.call('listIndicators', { query: { active: true } });
    const names = items.map(({ value }) => new URL(value).host[0]);
    return names.sort().join(' ');
  };
  await eventually(async () => expect(await active()).toBe('a b c d'));
  for (const [list, left] of [
    ['a', 'a c d'],
    ['', 'a c d'],
    ['b', 'b c d'],
  ]) {
    lists['/feed'] = list;
    clock.advance(MINUTE);
    await again();
    expect(await active()).toBe(left);
  }

  // The first list was the last to have `a`, which now comes and goes on the other.
  for (const [list, left] of [
    ['a c', 'a b c'],
    ['c', 'b c'],
  ]) {
    lists['/other'] = list;
    clock.advance(MINUTE);
    await eventually(async () => {
      await owner.call('fetchFeed', { params });
      expect(await active()).toBe(left);
    });
  }
});

test.for(['next', 'date'])(
  'a TAXII collection is paged by %s, and later only for what was added',
  async (paging) => {
    const objects = [];
    const add = (count) => {
      for (let at = 0; at < count; at += 1)
        objects.push(domainIndicator(`bad${objects.length}.test`));
    };
    const dateOf = (index) => new Date(Date.UTC(2026, 0, 1 + index)).toISOString();
    add(5);
    const { site, ran, again, total, owner } = await startFeed(
      { kind: 'taxii', url: '/root/collections/one', credential: 'reader:open sesame' },
      ({ pathname, searchParams }, { accept, authorization }) => {
        if (authorization !== `Basic ${btoa('reader:open sesame')}`) return { status: 401 };
        if (
          pathname !== '/root/collections/one/objects/' ||
          accept !== 'application/taxii+json;version=2.1'
        )
          return { status: 406 };
        const first = objects.filter(
          (_, index) => dateOf(index) <= (searchParams.get('added_after') ?? ''),
        ).length;
        const start = Number(searchParams.get('next') ?? first);
        const page = objects.slice(start, start + 2);
        if (page.length === 0) return { body: {} };
        const more = start + 2 < objects.length;
        return {
          headers: { 'x-taxii-date-added-last': dateOf(start + page.length - 1) },
          body: {
            more,
            next: more && paging === 'next' ? String(start + 2) : undefined,
            objects: page,
          },
        };
      },
    );
    expect(await ran()).toMatchObject({ read: 5, created: 5, failure: null, has_credential: true });
    expect(site.requests).toHaveLength(3);
    expect(await again()).toMatchObject({ read: 0, failure: null });
    add(3);
    expect(await again()).toMatchObject({ read: 3, created: 3 });
    expect(await total('listIndicators')).toBe(8);
    expect(JSON.stringify(await owner.call('listFeeds', {}))).not.toContain('sesame');

    site.answers.push(
      { body: { more: true, next: 'same' } },
      { body: { more: true, next: 'same' } },
    );
    expect((await again()).failure).toContain('no way to a new page');
  },
);

test('a MISP feed fetches only the events that are new or changed, and gets past a missing one', async () => {
  const [one, other, missing] = [randomUUID(), randomUUID(), randomUUID()];
  const manifest = {
    [one]: { timestamp: 1 },
    [missing]: { timestamp: 2 },
    [other]: { timestamp: '3' },
  };
  const { site, ran, again, total } = await startFeed(
    { kind: 'misp', url: '/osint/' },
    ({ pathname }) => {
      const [, uuid] = /^\/osint\/(.*)\.json$/.exec(pathname);
      if (uuid === 'manifest') return { body: manifest };
      const Attribute = [
        { type: 'domain', value: `v${manifest[uuid].timestamp}.test`, to_ids: true },
      ];
      return uuid === missing
        ? { status: 404 }
        : { body: { Event: { uuid, info: 'A campaign', Attribute } } };
    },
  );
  expect(await ran()).toMatchObject({ created: 4, invalid: 1, failure: null });
  expect(await again()).toMatchObject({ created: 0, invalid: 1, failure: null });
  manifest[one].timestamp = 4;
  site.requests.length = 0;
  await again();
  expect(site.requests.map(({ path }) => path)).toEqual(
    ['manifest', one, missing].map((it) => `/osint/${it}.json`),
  );
  expect(await total('listIndicators')).toBe(3);
});

test('the NVD is paged six seconds apart, and then asked only for what has changed', async () => {
  const times = [];
  let now = () => 0;
  const { clock, site, ran, again, total } = await startFeed(
    { kind: 'nvd', credential: 'a-key' },
    ({ searchParams }) => {
      times.push(now());
      const id = `CVE-2099-${searchParams.has('hasKev') ? 1 : 2}00${searchParams.get('startIndex')}`;
      return { body: { totalResults: 2, vulnerabilities: [{ cve: { id } }] } };
    },
  );
  const began = clock.now();
  now = () => clock.now() - began;
  const tick = () => clock.advance(SECOND);
  expect(await ran(tick)).toMatchObject({ created: 4, failure: null });
  expect(times.map((time, at) => time >= at * 6 * SECOND)).toEqual([true, true, true, true]);
  await again(tick);
  const asked = site.requests.map(({ path }) => new URL(path, site.url).searchParams);
  expect(asked[4].get('lastModStartDate')).toBe(asked[2].get('lastModEndDate'));
  expect(site.requests[0].headers.apikey).toBe('a-key');
  expect(await total('listVulnerabilities')).toBe(4);
});

test('a list of URLs may hold bare hosts and addresses', async () => {
  const { ran, owner } = await startFeed({ kind: 'urls' }, () => ({
    body: 'bad.test\n203.0.113.9\nno such thing\n',
  }));
  expect(await ran()).toMatchObject({ created: 2, invalid: 1 });
  expect(await owner.call('lookUpIndicator', { query: { value: '203.0.113[.]9' } })).toMatchObject({
    items: [{ type: 'ip', sources: ['A feed'] }],
  });
});

test('new items are mailed at once or in a digest, each only once, and only to who asked', async () => {
  const workspace = await startWorkspace();
  const { owner, world, clock } = workspace;
  const mail = await startMailServer(workspace);
  const analyst = await workspace.addMember('org-user', 'Analyst');
  const choose = (client, frequency) =>
    client.call('setIntelMail', { body: { items: [{ menu: 'ransomware', frequency }] } });
  await choose(owner, 'every');
  await choose(analyst, 'daily');
  const after = async (time, total) => {
    clock.advance(time);
    await mailNewItems(world);
    await eventually(() => expect(mail.messages).toHaveLength(total));
    return mail.messages.at(-1);
  };
  await owner.import(leakPosts({ post_title: 'victim.example' }));
  await owner.import(rss('Other news'));
  expect(await after(MINUTE, 1)).toMatchObject({
    subject: 'Ransomware feed: 1 new item for Acme',
    text: expect.stringContaining('victim[.]example (Leak sites)'),
  });
  await choose(owner, 'never');
  await owner.import(leakPosts({ post_title: 'A second victim' }));
  await after(HOUR, 1);
  expect((await after(DAY, 2)).subject).toContain('2 new items');
  await after(DAY, 2);
});
