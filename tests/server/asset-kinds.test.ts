import { createHash, randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { sweep } from '../../src-server/jobs/sweep.ts';
import { DAY } from '../../src-shared/time/clock.ts';
import { add, APK, assetsOf, turn, uploaded, zipOf } from '../support/assets.ts';
import { png } from '../support/pictures.ts';
import { csv, startWorkspace } from '../support/server.ts';
import { startProvider } from '../support/tenancy.ts';

test('each kind is stored in one spelling, and refuses what it is not', async () => {
  const { owner } = await startWorkspace();
  const name = { name: 'A name' };
  for (const [kind, typed, value] of [
    ['port', 'VPN.acme[.]example:8443', 'vpn.acme.example:8443'],
    ['web-app', 'Shop.acme.example:443/cart/?a=1#b', 'https://shop.acme.example/cart'],
    ['api-endpoint', 'hxxp://bücher.example', 'http://xn--bcher-kva.example/'],
    ['watchword', ' Acme Bank ', 'Acme Bank'],
    ['official-channel', 'social.example/@acme/', 'https://social.example/@acme'],
    ['git-profile', 'https://git.example/acme/site.git', 'https://git.example/acme/site'],
    ['email', 'mailto:CEO@Acme.example', 'ceo@acme.example'],
    ['phone', '+44 (0)20 7946-0123', '+442079460123'],
    ['bin', '4111 11', '411111'],
  ]) {
    expect(await add(owner, kind, typed, name)).toMatchObject({ kind, value, state: 'enabled' });
    await expect(add(owner, kind, value.toUpperCase(), name)).rejects.toThrow('already an asset');
  }
  for (const [kind, typed, message, more = name] of [
    [undefined, 'ceo@other.example', 'e-mail address'],
    ['domain', 'www.acme.example', 'of the kind "Subdomain"'],
    ['port', 'acme.example', 'a host and a port'],
    ['port', 'acme.example:65536', 'a host and a port'],
    ['port', '10.0.0.1:22', 'reserved range'],
    ['web-app', 'ftp://acme.example', 'http or https'],
    ['web-app', 'https://me:pw@acme.example', 'user and password'],
    ['web-app', 'http://192.168.0.1/', 'reserved range'],
    ['web-app', 'acme.example', 'needs a name', {}],
    ['web-app', 'acme.example', 'At most 50', { name: 'n'.repeat(51) }],
    ['git-profile', 'https://git.example/', 'Add the account'],
    ['watchword', '-', 'two letters'],
    ['email', 'ceo@acme', 'valid e-mail'],
    ['phone', 'call us', 'Invalid number'],
    ['phone', '+44 20 7946 0123 - - - - - 1', 'at most 25'],
    ['phone', '020 7946 0999', 'needs a name', {}],
    ['bin', '41111', 'Min 6 digits'],
    ['bin', '4111111111111111', 'Max 8 digits'],
    ['bin', '511111', 'Only a watchword', { vip: true }],
    ['bin', '511111', 'Only a port', { port_flag: 'suspicious' }],
    ['logo', 'Wordmark', 'needs its picture'],
    ['mobile-app', 'example.acme', 'Choose the platform'],
    ['mobile-app', 'acme', 'valid package name', { platform: 'ios' }],
    ['mobile-app', 'example.acme', 'needs its package file', { platform: 'ios' }],
    ['cloud-connector', 'DNS', 'needs its credentials'],
  ]) {
    await expect(add(owner, kind, typed, more), typed).rejects.toThrow(message);
  }
});

const hit = (row) => ({ title: 'hit', host: '', ...row });
const miss = (row) => ({ title: 'miss', host: '', ...row });
const cards = (bin) => ({ module: 'card-leaks', bin, last_four: '1234' });
const care = (phone) => ({ module: 'fake-customer-care', phone });
const repo = (repository) => ({ module: 'code-repositories', repository, file: 'a' });
const leak = (account) => ({ module: 'credentials', account, leak: 'A leak' });
const post = (title) => ({ module: 'dark-web', host: '', title });

const MATCHES = {
  'email ceo@acme.example': [hit(leak('CEO@acme.example')), miss(leak('vice-ceo@acme.example'))],
  'phone +44 20 7946 0123': [
    hit(care('020-7946-0123')),
    hit(care('0044 20 7946 0123')),
    miss(care('+44 21 7946 0123')),
  ],
  'bin 41111122': [hit(cards('411111')), miss(cards('411112'))],
  'git-profile git.example/Acme': [
    hit(repo('acme/site')),
    hit(repo('git@git.example:Acme/api.git')),
    hit({ module: 'code-repositories', source_url: 'https://git.example/ACME/x/blob/y' }),
    miss(repo('https://other.example/acme/site')),
    miss(repo('acme-fans/site')),
  ],
  'official-channel social.example/acme': [
    hit({ module: 'fake-social', url: 'https://www.social.example/acme/posts/1' }),
    miss({ module: 'fake-social', url: 'https://social.example/acme_help' }),
  ],
  'port vpn.acme.example:443': [
    hit({ host: 'vpn.acme.example', port: 443 }),
    hit({ url: 'https://vpn.acme.example/login' }),
    miss({ host: 'vpn.acme.example', port: 4430 }),
  ],
  'web-app https://acme.example/shop': [
    hit({ url: 'https://acme.example/shop/cart?a=1' }),
    miss({ url: 'https://acme.example/shopping' }),
    miss({ url: 'http://acme.example/shop' }),
    miss({ module: 'dns', host: 'acme.example' }),
  ],
  'api-endpoint https://api.acme.example/v1': [
    hit({ module: 'api', host: 'api.acme.example', endpoint: '/v1/users' }),
    miss({ module: 'api', host: 'api.acme.example', endpoint: '/v2/users' }),
  ],
  'watchword Acme Bank': [
    post('hit: ACME-BANK database'),
    post('hit 出售acme bank数据'),
    hit({ module: 'fake-domains', host: 'myacmebanklogin.test' }),
    post('miss: acme bankruptcy'),
    miss({ module: 'web-apps', host: 'acme-bank.example' }),
  ],
  'watchword brand.example': [post('hit brand.example'), miss({ host: 'brand.example' })],
};

test.for(['before', 'after', 'in bulk after'])(
  'each kind, added %s its events, matches its own',
  async (when) => {
    const { owner } = await startWorkspace();
    const assets = Object.keys(MATCHES).map((it) => /^(\S+) (.*)/.exec(it).slice(1));
    async function addAll() {
      for (const [kind, value] of assets)
        await add(owner, kind, value, { name: `${kind} ${value}` });
    }
    if (when === 'before') await addAll();
    for (const [asset, rows] of Object.entries(MATCHES)) {
      const result = await owner.import(
        csv(...rows.map((row, at) => ({ ...row, issue: `${asset.length}.${at}` }))),
      );
      expect(result).toMatchObject({ created: rows.length });
    }
    if (when === 'after') await addAll();
    if (when === 'in bulk after') {
      const lines = assets.map(([kind, value]) => `${kind},${value},${kind} ${value}`);
      const others = Array.from({ length: 30 }, (_, at) => `domain,other${at}.example,`);
      const body = Buffer.from(['kind,value,name', ...lines, ...others, ''].join('\n'));
      await owner.call('uploadAssets', { query: {}, body });
    }
    const named = (await assetsOf(owner)).filter(({ name }) => name);
    expect(named).toHaveLength(assets.length);
    for (const { id, name } of named) {
      const titles = (await owner.events({ asset_id: id })).map(({ title }) => title);
      const wanted = MATCHES[name].map(({ title }) => title).filter((it) => it.startsWith('hit'));
      expect(titles.sort(), name).toEqual(wanted.sort());
    }
  },
);

test('a VIP watchword keeps to its licence and modules, and marks its events', async () => {
  const { customer, setTerms } = await startProvider();
  const owner = await customer('Acme');
  const mention = (module, title) => ({ module, title, host: '' });
  const vips = async () => (await owner.events({ query: 'is:vip' })).map(({ title }) => title);
  await expect(
    add(owner, 'watchword', 'Jo Chief', { vip: true, modules: ['dark-web'] }),
  ).rejects.toThrow('supported only in');
  await owner.import(csv(mention('fake-social', 'Jo Chief 1'), mention('dark-web', 'Jo Chief 2')));
  expect(await add(owner, 'watchword', 'Jo Chief', { vip: true })).toMatchObject({ events: 1 });
  await owner.import(csv(mention('social-discussions', 'Jo Chief 3')));
  expect(await vips()).toEqual(['Jo Chief 1', 'Jo Chief 3']);

  await setTerms(owner.orgId, { flags: { vip_watchwords: false } });
  await expect(add(owner, 'watchword', 'Al Chief', { vip: true })).rejects.toThrow('license');
  await owner.import(csv(mention('fake-social', 'Jo Chief 4')));
  expect(await vips()).toHaveLength(2);
  const [{ id }] = await assetsOf(owner);
  expect(await owner.call('editAsset', { params: { id }, body: { vip: false } })).toMatchObject({
    events: 4,
  });
});

test('a disabled asset matches nothing new, and catches up when it is enabled', async () => {
  const { owner } = await startWorkspace();
  const asset = await add(owner, 'domain', 'a.example');
  expect((await turn(owner, true, asset)).refused).toEqual([
    { value: 'a.example', reason: 'It is already enabled.' },
  ]);
  await turn(owner, false, asset);
  expect(await turn(owner, false, asset)).toMatchObject({
    changed: 0,
    refused: [{ reason: 'It is already disabled.' }],
  });
  await owner.import(csv({}));
  expect(await assetsOf(owner, { state: 'disabled' })).toMatchObject([{ events: 0 }]);
  await turn(owner, true, asset);
  expect(await assetsOf(owner)).toMatchObject([{ state: 'enabled', events: 1 }]);
});

test('a mobile app keeps its package, and a logo its picture, until they are removed', async () => {
  const { owner, world, clock } = await startWorkspace();
  const app = async (platform, name, bytes) =>
    add(owner, 'mobile-app', 'example.Acme', {
      platform,
      file: await uploaded(owner, name, bytes),
    });
  await owner.import(csv({ module: 'fake-apps', store: 'A store', package: 'example.acme' }));
  await expect(app('ios', 'app.apk', APK)).rejects.toThrow('must end in .ipa');
  await expect(app('ios', 'app.ipa', APK)).rejects.toThrow('not a whole .ipa');
  await expect(app('android', 'app.apk', APK.subarray(0, -9))).rejects.toThrow('not a whole .apk');
  await expect(app('android', 'app.apk', '')).rejects.toThrow('not a whole .apk');
  const large = zipOf({ code: randomBytes(5 * 2 ** 20 - 100), 'AndroidManifest.xml': 'manifest' });
  const android = await app('android', 'App.APK', large);
  const sha256 = createHash('sha256').update(large).digest('hex');
  expect(android).toMatchObject({ events: 1, file: { size: large.length, sha256 } });
  await app('ios', 'app.ipa', zipOf({ 'Payload/Acme.app/Info.plist': 'plist' }));
  await expect(app('android', 'app.apk', APK)).rejects.toThrow('already an asset');

  const logo = async (bytes) =>
    add(owner, 'logo', 'Mark', { file: await uploaded(owner, 'a.png', bytes) });
  await expect(logo('<svg/>')).rejects.toThrow('PNG or JPEG');
  const params = { id: (await logo(png())).id };
  clock.advance(2 * DAY);
  await sweep(world);
  expect((await owner.call('getAssetPicture', { params })).data_url).toContain(
    png().toString('base64'),
  );
  const sent = await owner.send('downloadAssetFile', { params: { id: android.id } });
  expect(large.equals(Buffer.from(await sent.arrayBuffer()))).toBe(true);

  const files = async () => (await world.db.read.selectFrom('files').select('id').execute()).length;
  const before = await files();
  await owner.call('removeAsset', { params: { id: android.id } });
  expect(await files()).toBe(before - 1);
});

test('an asset names the schedules that scan it', async () => {
  const { owner } = await startWorkspace({ jobs: false });
  const [domain, shop, other] = [
    await add(owner, 'domain', 'acme.example'),
    await add(owner, 'subdomain', 'shop.acme.example'),
    await add(owner, 'domain', 'other.example'),
  ];
  const port = await add(owner, 'port', 'shop.acme.example:8443');
  for (const body of [
    { name: 'All' },
    { name: 'Off', enabled: false },
    { name: 'Wide', asset_ids: [domain.id] },
    { name: 'Narrow', asset_ids: [domain.id], discovers: false },
  ])
    await owner.call('createSchedule', { body });
  const namesOf = async ({ id }) =>
    (await owner.call('listAssetSchedules', { query: { asset_id: id } })).items
      .map(({ name }) => name)
      .toSorted();
  expect(await Promise.all([domain, port, other].map(namesOf))).toEqual([
    ['All', 'Narrow', 'Wide'],
    ['All', 'Wide'],
    ['All'],
  ]);
  await turn(owner, false, shop);
  expect(await Promise.all([shop, port].map(namesOf))).toEqual([[], []]);
});

test('an uploaded row says that it is the name which is too long', async () => {
  const { owner } = await startWorkspace({ jobs: false });
  const body = Buffer.from(`Kind,Value,Name\nweb app,acme.example,${'n'.repeat(51)}\n`);
  expect((await owner.call('uploadAssets', { query: {}, body })).rows).toMatchObject([
    { outcome: 'invalid', message: 'Name: At most 50 characters' },
  ]);
});
