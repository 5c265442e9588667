import ky, { isTimeoutError, type Options } from 'ky';
import { type CallName, outlineOf } from '../contract/calls.ts';
import { messageOf, systemCodeOf } from '../contract/errors.ts';
import { AUTH_TYPE_HEADER, IDEMPOTENCY_HEADER, REQUEST_TOKEN_HEADER } from '../contract/headers.ts';
import { Problem, refusal, Refusal } from '../contract/problem.ts';
import type { Send, SendOptions } from './api.ts';

const DEFAULT_TIMEOUT = 60_000;

interface Parts {
  params?: Record<string, unknown>;
  query?: Record<string, unknown>;
  body?: unknown;
}

/** Sends calls to a server. Its address is asked for each time: a local one moves on restart. */
export function createHttpSend(serverUrl: () => string, carrier?: Options['fetch']): Send {
  return async (name: CallName, parts: Parts, options: SendOptions = {}): Promise<Response> => {
    const url = urlOf(serverUrl(), name, parts, options.orgId);
    const { tokens, idempotencyKey, signal, timeout = DEFAULT_TIMEOUT } = options;
    const bytes = parts.body instanceof Uint8Array ? new Uint8Array(parts.body) : undefined;
    const { method, authType } = outlineOf(name);
    const response = await ky(url, {
      method,
      ...(bytes ? { body: bytes } : { json: withoutEmptyIds(parts.body) }),
      headers: {
        ...(bytes && { 'content-type': 'application/octet-stream' }),
        ...(tokens?.access_token && { authorization: `Bearer ${tokens.access_token}` }),
        ...(tokens?.request_token && { [REQUEST_TOKEN_HEADER]: tokens.request_token }),
        ...(authType && { [AUTH_TYPE_HEADER]: authType }),
        ...(idempotencyKey && { [IDEMPOTENCY_HEADER]: idempotencyKey }),
      },
      signal,
      timeout,
      ...(carrier && { fetch: carrier }),
      retry: 0,
      redirect: 'error',
      throwHttpErrors: false,
    }).catch((error: unknown) => {
      if (signal?.aborted) throw refusal('cancelled', 'Cancelled');
      throw refusal('unreachable', `Cannot reach the server at ${url.origin}: ${causeOf(error)}`);
    });
    if (!response.ok) throw await refusalOf(response);
    return response;
  };
}

/** A list of nothing but empty entries stays, to be refused: to some calls no ids means all. */
function withoutEmptyIds(body: unknown): unknown {
  if (typeof body !== 'object' || !body || !('ids' in body) || !Array.isArray(body.ids))
    return body;
  const ids = body.ids.filter(Boolean);
  return ids.length > 0 ? { ...body, ids } : body;
}

function urlOf(server: string, name: CallName, parts: Parts, orgId: string | undefined): URL {
  const path = outlineOf(name).path.replace(/\{(\w+)\}/g, (_, key: string) =>
    encodeURIComponent(String(parts.params?.[key])),
  );
  const url = new URL(path, server);
  for (const [key, value] of Object.entries({ ...parts.query, linked_org_id: orgId })) {
    if (typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean') {
      url.searchParams.set(key, String(value));
    }
  }
  return url;
}

function causeOf(error: unknown): string {
  if (isTimeoutError(error)) return 'it did not answer in time';
  if (error instanceof Error && error.cause) return causeOf(error.cause);
  return systemCodeOf(error) === 'ECONNREFUSED' ? 'the connection was refused' : messageOf(error);
}

async function refusalOf(response: Response): Promise<Refusal> {
  const problem = Problem.safeParse(await response.json().catch(() => undefined)).data ?? {
    code: 'unreachable',
    message: `The server answered ${response.status} ${response.statusText}`.trim(),
    fields: {},
  };
  return new Refusal(problem, response.status);
}
