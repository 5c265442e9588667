import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { exposureOf } from '../../src-server/cli/exposure.ts';
import { selfSigned } from '../support/certificates.ts';
import { fixture, init, picket, scratchFolder, serve } from '../support/programs.ts';
import { csv, eventually } from '../support/server.ts';

const PUBLIC = 'https://picket.example';

function scratch() {
  const folder = scratchFolder();
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  return (name) => path.join(folder, name);
}

async function get(url, options) {
  const client = url.startsWith('https') ? https : http;
  const [response] = await once(client.get(url, { agent: false, ...options }), 'response');
  return {
    status: response.statusCode,
    headers: response.headers,
    text: (await response.toArray()).join(''),
  };
}

test('no combination of flags serves other machines without TLS', () => {
  const tls = { tlsCert: 'cert', tlsKey: 'key' };
  for (const [options, cause] of [
    [{ host: '0.0.0.0' }, 'over TLS'],
    [{ host: '0.0.0.0', publicUrl: PUBLIC }, 'over TLS'],
    [{ publicUrl: PUBLIC }, 'over TLS'],
    [{ host: '0.0.0.0', ...tls }, 'Add --public-url'],
    [{ trustProxy: '127.0.0.1' }, 'Add --public-url'],
    [{ trustProxy: '127.0.0.1', publicUrl: 'http://picket.example' }, 'https://'],
    [{ trustProxy: '0.0.0.0/0', publicUrl: PUBLIC }, 'must name the proxy'],
    [{ trustProxy: 'true', publicUrl: PUBLIC }, 'addresses or ranges'],
    [{ ...tls, publicUrl: `${PUBLIC}/picket` }, 'no path'],
    [{ tlsCert: 'cert' }, 'go together'],
  ]) {
    expect(() => exposureOf({ host: '127.0.0.1', ...options })).toThrow(cause);
  }
  expect(
    exposureOf({ host: '::', trustProxy: '10.0.0.0/24, ::1', publicUrl: `${PUBLIC}/` }),
  ).toEqual({
    trustProxy: ['10.0.0.0/24', '::1/128'],
    publicUrl: PUBLIC,
  });
});

test('it serves TLS, takes up a renewed certificate, and still lets local commands in', async () => {
  const at = scratch();
  const place = ['--data', at('workspace')];
  const flags = [...place, '--tls-cert', at('cert'), '--tls-key', at('key')];
  const install = ({ cert, key }) =>
    Object.entries({ cert, key }).forEach(([name, pem]) => fs.writeFileSync(at(name), pem));
  const [first, renewed] = [selfSigned(), selfSigned()];
  install({ cert: first.cert, key: renewed.key });
  expect(await picket(['serve', '--port', '0', ...flags])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('is not the key of the certificate'),
  });

  install(first);
  const server = await serve(flags);
  onTestFinished(() => server.stop());
  await server.prints('stderr', /Open https:\/\/127\.0\.0\.1:\d+\/#setup=/);
  expect(await get(`${server.url}/readyz`, { ca: first.cert })).toMatchObject({ status: 200 });
  expect(await get(`${server.url}/metrics`, { ca: first.cert })).toMatchObject({ status: 404 });
  install(renewed);
  await init(place);
  expect(await picket(['import', fixture('nuclei.jsonl'), ...place])).toMatchObject({ status: 0 });
  await eventually(() => get(`${server.url}/healthz`, { ca: renewed.cert }));
});

test('behind a proxy it wants TLS in front, and when stopped it finishes the request in hand', async () => {
  const place = ['--data', scratch()('workspace')];
  const { api_token } = await init(place);
  const flags = ['--trust-proxy', '127.0.0.1', '--public-url', PUBLIC, '--drain-seconds', '1'];
  const server = await serve([...place, ...flags], 0, { PICKET_LOG_LEVEL: 'info' });
  onTestFinished(() => server.stop());
  const forwarded = (proto, route = '/api/openapi.json') =>
    get(server.url + route, {
      headers: {
        host: 'picket.example',
        'x-forwarded-for': '192.0.2.7',
        'x-forwarded-proto': proto,
      },
    });
  expect(await forwarded('http')).toMatchObject({
    status: 403,
    text: expect.stringContaining(PUBLIC),
  });
  expect(await forwarded('http', '/healthz')).toMatchObject({ status: 200 });
  const { status, headers } = await forwarded('https');
  expect([status, headers['strict-transport-security']]).toEqual([200, 'max-age=31536000']);
  await server.prints(
    'stderr',
    new RegExp(`"request_id":"${headers['x-request-id']}".*"ip":"192.0.2.7"`),
  );

  const upload = http.request(`${server.url}/api/v2/uploads`, {
    method: 'POST',
    headers: {
      authorization: `Bearer ${api_token}`,
      'content-type': 'application/octet-stream',
      expect: '100-continue',
    },
  });
  await once(upload, 'continue');
  const stopped = server.stop();
  await eventually(() => expect(get(`${server.url}/healthz`)).rejects.toThrow('ECONNREFUSED'));
  const [response] = await once(upload.end(csv({})), 'response');
  expect([response.resume().statusCode, await stopped]).toEqual([200, 0]);
});
