import { expect, test } from 'vitest';
import { csv, startWorkspace } from '../support/server.ts';

const SCAN = `<nmaprun><host><address addr="192.0.2.9"/><hostnames><hostname name="vpn.acme.example"/></hostnames>
  <ports><port protocol="tcp" portid="23"><state state="open"/><service name="telnet"/></port></ports></host></nmaprun>`;

test.for(['before', 'after'])('an asset added %s its events matches them', async (when) => {
  const { owner } = await startWorkspace();
  const add = () => owner.call('addAsset', { body: { value: 'hxxps://ACME[.]example/' } });
  if (when === 'before') await add();
  await owner.import(
    csv(
      { host: 'acme.example' },
      { host: 'a.b.acme.example' },
      { host: 'notacme.example' },
      { host: 'acme.example.test' },
    ),
  );
  await owner.import(SCAN);
  if (when === 'after') await add();

  const matched = (await owner.incidents()).filter((it) => it.assets.length > 0);
  expect(matched.map((it) => it.host)).toEqual(['acme.example', 'a.b.acme.example', '192.0.2.9']);
  const { items } = await owner.call('listAssets', { query: {} });
  expect(items).toMatchObject([{ kind: 'domain', value: 'acme.example', events: 3 }]);
  expect(await owner.events({ asset_id: items[0].id })).toHaveLength(3);

  await owner.call('removeAsset', { params: { id: items[0].id } });
  expect((await owner.incidents()).map((it) => it.assets)).toEqual([[], [], [], [], []]);
});

test('what cannot be an asset is refused by name', async () => {
  const { owner } = await startWorkspace();
  const add = (value) => owner.call('addAsset', { body: { value } });
  expect(await add('www.acme.example')).toMatchObject({ kind: 'subdomain' });
  await expect(add('WWW.acme.example.')).rejects.toThrow('already an asset');
  for (const value of ['10.0.0.1', '172.31.0.1', '192.168.1.1', '127.0.0.1', '169.254.169.254']) {
    await expect(add(value)).rejects.toThrow('reserved range');
  }
  for (const value of ['256.1.1.1', '1.2.3', '2001:db8::1', '192.0.2.0/24'])
    await expect(add(value)).rejects.toThrow('valid IPv4');
  for (const value of ['localhost', 'co.uk', 'two words'])
    await expect(add(value)).rejects.toThrow('Enter a domain');
});
