import { expect, test } from 'vitest';
import { openFile } from '../../src-server/intake/formats.ts';
import { masked } from '../../src-server/intake/secrets.ts';
import { sampleCsv } from '../../src-server/sample/findings.ts';
import { MODULE_ATTRIBUTES } from '../../src-shared/events/attributes.ts';
import { ModuleKey } from '../../src-shared/events/modules.ts';
import { FIELDS } from '../../src-shared/query/fields.ts';
import { readFileSync } from 'node:fs';
import { fixture } from '../support/programs.ts';

async function read(text) {
  const { readings } = await openFile(() => new Blob([text]).stream(), {});
  return (await Array.fromAsync(readings)).map((it) => it.record ?? it.reason);
}

test("no attribute hides one of the query language's own fields", () => {
  const own = FIELDS.filter(({ modules }) => !modules).map(({ name }) => name);
  const keys = Object.values(MODULE_ATTRIBUTES).flatMap((all) => all.map(({ key }) => key));
  expect(keys.filter((key) => own.includes(key))).toEqual([]);
});

test('the sample has events with attributes in every module, and no column left over', async () => {
  const records = await read(sampleCsv(Date.UTC(2026, 0, 1)));
  expect(
    records.filter((it) => Object.keys(it.attributes ?? {}).length === 0 || it.evidence.length > 0),
  ).toEqual([]);
  expect(new Set(records.map(({ module }) => module))).toEqual(new Set(ModuleKey.options));
});

test("nmap fills in a port's service", async () => {
  const [first] = await read(readFileSync(fixture('nmap.xml')));
  expect(first.attributes).toMatchObject({ protocol: 'tcp', service: 'ssh', product: 'OpenSSH' });
});

test("a column is an attribute in its own module, and evidence in another's", async () => {
  const [leak, site, bad] = await read(
    'module;title;E-Mail;Username;Leak Date;VIP;Credential Status\n' +
      'credentials;A;CEO@Acme.example;boss;03/04/2026;yes;Invalid/changed\n' +
      'web-apps;B;x@acme.example;;25/04/2026;;\n' +
      'credentials;C;x@acme.example;;;;maybe\n',
  );
  expect(leak).toMatchObject({
    location: 'ceo@acme.example',
    attributes: { account: 'ceo@acme.example', leaked_at: '2026-04-03T00:00:00.000Z' },
    evidence: [{ label: 'Username', text: 'boss' }],
    vip: true,
    credential_status: 'invalid',
  });
  expect([site.attributes, site.evidence.length]).toEqual([{}, 2]);
  expect(bad).toContain('The credential status "maybe" is not one of');
});

test('an account and a URL stay whole when the password is a part of them', async () => {
  const [named, port, listing] = await read(
    'module,title,url,email,password,card number\n' +
      'credentials,A,,pay.2024@a.example,pay.2024,\n' +
      'credentials,B,https://me:8443@a.example:8443/,,8443,\n' +
      'marketplaces,C,,,,4111111111111111\n',
  );
  expect(named.location).toBe('pay.2024@a.example');
  expect(port.url).toBe('https://me:••••••••@a.example:8443/');
  expect(listing.evidence).toEqual([{ label: 'card number', text: '411111••••••1111' }]);
});

test('what is printed holds no secret and no card number', async () => {
  const [login, word, card, short] = await read(
    'module,title,url,password,card number,cvv,description\n' +
      'credentials,Leak,https://me:S3cret!@a.example/,S3cret!,,,Tried S3cret! twice\n' +
      'credentials,Weak password,,password,,,me:password\n' +
      'card-leaks,Card 5500-0000-0000-0004,,,5500-0000-0000-0004,737,\n' +
      'card-leaks,Card,,,5.5E+15,,\n',
  );
  expect(login.secrets).toEqual({ password: 'S3cret!' });
  expect(JSON.stringify(masked(login))).not.toContain('S3cret');
  expect(word).toMatchObject({ title: 'Weak password', description: 'me:••••••••' });
  expect(card).toMatchObject({
    title: 'Card 550000••••••0004',
    attributes: { bin: '550000', last_four: '0004' },
    evidence: [],
  });
  expect(short).toBe('The card number is not 12 to 19 digits.');
});
