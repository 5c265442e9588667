/** The resolver and the socket are both injected, so nothing here can leave loopback. */
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import net from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { createOutbound } from '../../src-server/outbound/outbound.ts';

// In no reserved range, so the guard takes it for the internet. It is never connected to.
const PUBLIC = '100.128.0.1';
const NAMES = {
  'site.test': [PUBLIC],
  'other.test': [PUBLIC],
  'inner.test': ['10.0.0.5'],
  'both.test': [PUBLIC, '10.0.0.5'],
};

async function listening(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return server.address().port;
}

async function setUp(server = http.createServer((_, reply) => reply.end('hello')), settings = {}) {
  const port = await listening(server);
  const seen = { looked: [], dialled: [] };
  const outbound = createOutbound({
    settings: async () => ({
      internetAccess: true,
      allowedRanges: [],
      proxyUrl: null,
      certificateAuthorities: null,
      ...settings,
    }),
    resolve: async (name) => seen.looked.push(name) && (NAMES[name] ?? []),
    connect: (address) => seen.dialled.push(address) && net.connect(port, '127.0.0.1'),
  });
  return { outbound, seen };
}

const redirecting = (location) =>
  http.createServer((request, reply) =>
    request.url === '/end'
      ? reply.end(request.headers.authorization ?? 'none')
      : reply.writeHead(302, { location }).end(),
  );

test('it connects to the address that it checked, after one lookup', async () => {
  const { outbound, seen } = await setUp();
  expect(String((await outbound.request('http://site.test/')).body)).toBe('hello');
  expect(seen).toEqual({ looked: ['site.test'], dialled: [PUBLIC] });
});

test('until the internet is switched on, not even a name is looked up', async () => {
  const { outbound, seen } = await setUp(undefined, { internetAccess: false });
  for (const host of ['site.test', PUBLIC])
    await expect(outbound.request(`http://${host}/`)).rejects.toThrow('Internet access is off');
  expect(seen).toEqual({ looked: [], dialled: [] });
});

test('private and reserved addresses are refused in every spelling, unless allowed', async () => {
  const { outbound, seen } = await setUp();
  const hosts = [
    'inner.test',
    'both.test',
    '127.0.0.1',
    '2130706433',
    '0x7f.1',
    '0.0.0.0',
    '169.254.0.1',
    '100.64.0.1',
    '[::1]',
    '[::ffff:10.0.0.1]',
    '[::10.0.0.1]',
    '[64:ff9b::a00:1]',
    '[2002:a00:1::]',
    '[fd00::1]',
  ];
  for (const host of hosts)
    await expect(outbound.request(`http://${host}/`), host).rejects.toThrow('private or reserved');
  await expect(outbound.request('file:///etc/hosts')).rejects.toThrow('Only http and https');
  expect(seen.dialled).toEqual([]);

  const allowing = await setUp(undefined, {
    internetAccess: false,
    allowedRanges: ['10.0.0.0/24'],
  });
  expect((await allowing.outbound.request('http://inner.test/')).status).toBe(200);
});

test('each redirect is checked, loses its credentials on another origin, and cannot loop', async () => {
  const get = async (location) =>
    (await setUp(redirecting(location))).outbound.request('http://site.test/', {
      headers: { authorization: 'secret' },
    });
  await expect(get('http://inner.test/end')).rejects.toThrow('private or reserved');
  await expect(get('/again')).rejects.toThrow('redirected more than 5 times');
  expect(String((await get('/end')).body)).toBe('secret');
  expect(String((await get('http://other.test/end')).body)).toBe('none');
});

test('a stalled server costs one time-out, and a long reply is cut off', async () => {
  const stalled = await setUp(http.createServer((_, reply) => reply.write('and then nothing')));
  await expect(stalled.outbound.request('http://site.test/', { timeout: 100 })).rejects.toThrow(
    'took more than 100 ms',
  );
  await expect(
    (await setUp()).outbound.request('http://site.test/', { maxBytes: 4 }),
  ).rejects.toThrow('sent over 4 bytes');
});

test("TLS is verified against the name, and a company's authority can be added", async () => {
  const words =
    'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout - -subj /CN=site.test -addext subjectAltName=DNS:site.test';
  const pem = execFileSync('openssl', words.split(' '), { stdio: 'pipe' }).toString();
  const server = () =>
    https.createServer({ key: pem, cert: pem }, (_, reply) => reply.end('secure'));
  await expect((await setUp(server())).outbound.request('https://site.test/')).rejects.toThrow(
    'an authority that this server does not trust',
  );
  const { outbound } = await setUp(server(), { certificateAuthorities: pem });
  expect(String((await outbound.request('https://site.test/')).body)).toBe('secure');
  await expect(outbound.request('https://other.test/')).rejects.toThrow('is for another name');
});

test('a proxy is given the checked address, and carries any protocol', async () => {
  const asked = [];
  const proxy = http.createServer().on('connect', (request, socket) => {
    asked.push(request.url, request.headers['proxy-authorization']);
    socket.end('HTTP/1.1 200 OK\r\n\r\n220 ready\r\n');
  });
  const { outbound, seen } = await setUp(proxy, { proxyUrl: 'http://user:p%40ss@proxy.test:3128' });
  const socket = await outbound.dial({
    host: 'site.test',
    port: 25,
    signal: AbortSignal.timeout(30_000),
  });
  expect(String(Buffer.concat(await socket.toArray()))).toBe('220 ready\r\n');
  expect([seen.dialled, asked]).toEqual([
    ['proxy.test'],
    [`${PUBLIC}:25`, `Basic ${btoa('user:p@ss')}`],
  ]);
});
