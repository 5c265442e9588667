import { once } from 'node:events';
import http from 'node:http';
import { expect, onTestFinished, test, vi } from 'vitest';
import { shellHandlers } from '../../src-server/shell/handlers.ts';
import { loadAllCalls } from '../../src-shared/contract/calls.ts';
import { Refusal } from '../../src-shared/contract/problem.ts';
import { startWorkspace } from '../support/server.ts';

const LIST = '/api/v2/incidents/incidents/list';

async function rawServer() {
  const { url, owner } = await startWorkspace();
  return async (path, { method = 'POST', headers, body } = {}) => {
    const all = {
      authorization: `Bearer ${owner.token}`,
      'content-type': 'application/json',
      ...headers,
    };
    const request = http.request(url + path, { method, headers: all }).on('error', () => {});
    const [response] = await once(request.end(body), 'response');
    return [response.statusCode, JSON.parse(Buffer.concat(await response.toArray()).toString())];
  };
}

test('a list needs no filter, not even a body', async () => {
  const request = await rawServer();
  expect(await request(LIST)).toEqual([200, { items: [], total: 0, page: 1, limit: 25 }]);
});

test('a field that a call does not declare never leaves the server', async () => {
  const answering = vi.spyOn(shellHandlers, 'listFavourites');
  onTestFinished(() => answering.mockRestore());
  answering.mockResolvedValue({ pages: [], password_hash: 'leaked' });
  const request = await rawServer();
  expect(await request('/api/v2/favourites', { method: 'GET' })).toEqual([200, { pages: [] }]);
  const problem = { code: 'conflict', message: 'Changed meanwhile.', fields: {} };
  answering.mockRejectedValue(new Refusal({ ...problem, password_hash: 'leaked' }, 409));
  expect(await request('/api/v2/favourites', { method: 'GET' })).toEqual([409, problem]);
});

test('every kind of bad request gets a code, a message and fields', async () => {
  const request = await rawServer();
  const cases = [
    [LIST, { body: '{"page":' }, 400, 'not JSON'],
    [LIST, { body: '{"page":0}' }, 400, 'Page must be at least 1'],
    [LIST, { body: '{"search_string":"a\\u0000"}' }, 400, 'NUL'],
    [
      LIST,
      { body: JSON.stringify({ search_string: 'x'.repeat(10_001) }) },
      400,
      '10,000 characters',
    ],
    [LIST, { body: '['.repeat(65) + ']'.repeat(65) }, 413, '64 levels'],
    [LIST, { headers: { 'content-length': 5 * 1024 * 1024 + 1 } }, 413, '5 MB'],
    [LIST, { body: 'a=b', headers: { 'content-type': 'text/plain' } }, 415, 'application/json'],
    [LIST, { headers: { host: 'rebound.test' } }, 403, 'does not answer to that name'],
    [LIST, { headers: { origin: 'http://127.0.0.1:1' } }, 403, 'other origins'],
    ['/api/v2/uploads', { body: '{}' }, 400, 'octet-stream'],
    ['/api/v2/incidents/%00', { method: 'GET' }, 400, 'Not an id'],
    ['/api/v2/incidents/%zz', { method: 'GET' }, 400, 'not a valid url'],
    ['/api/v2/nothing', { method: 'GET' }, 404, 'There is no GET'],
  ];
  for (const [path, options, status, message] of cases) {
    expect(await request(path, options)).toEqual([
      status,
      {
        code: expect.any(String),
        message: expect.stringContaining(message),
        fields: expect.any(Object),
      },
    ]);
  }
});

test('guessing passwords runs into a limit', async () => {
  const request = await rawServer();
  const guess = () => request('/api/auth/login', { body: '{}' });
  for (let tries = 0; tries < 60; tries += 1) expect((await guess())[0]).toBe(400);
  expect(await guess()).toMatchObject([429, { code: 'rate_limited' }]);
});

test('the OpenAPI description has every call, and no reference that leads nowhere', async () => {
  const request = await rawServer();
  const [, description] = await request('/api/openapi.json', { method: 'GET' });
  for (const [name, { path, method, body }] of Object.entries(await loadAllCalls())) {
    const operation = description.paths[path][method.toLowerCase()];
    expect([
      operation.operationId,
      'requestBody' in operation,
      '200' in operation.responses,
    ]).toEqual([name, Boolean(body), true]);
  }
  const references = [
    ...JSON.stringify(description).matchAll(/"\$ref":"#\/components\/schemas\/([^"]+)"/g),
  ];
  expect(Object.keys(description.components.schemas)).toEqual(
    expect.arrayContaining(references.map(([, name]) => name)),
  );
});
