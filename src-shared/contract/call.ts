import { z } from 'zod';
import type { Permission } from './permissions.ts';

/** One HTTP call. Client types, validation, authorisation and OpenAPI all come from it. */
export interface Call {
  summary: string;
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  /** Parameters are written `{name}`. One called `org_id` names the organisation. */
  path: string;
  permission: Permission;
  params?: z.ZodObject;
  query?: z.ZodObject;
  /** JSON, or `bytes` for `application/octet-stream`. */
  body?: z.ZodType | 'bytes';
  /** JSON, or `stream` for a file or server-sent events. */
  reply: z.ZodType | 'stream';
  /** What it answers, with status 202, while its work is not yet done. */
  accepted?: z.ZodType;
  /** It also reads the organisations below its own, so their changes outdate its answer too. */
  spansCustomers?: true;
  /** Sent as the `auth-type` header. It says why there may be no token, and grants nothing. */
  authType?: 'first-login';
  /** A lower rate limit than the token's, counted by client address. */
  requestsPerMinute?: number;
}

export const defineCall = <const C extends Call>(call: C): C => call;

type Part = 'params' | 'query' | 'body';

/** What a client passes to make the call. */
export type CallInput<C extends Call> = {
  [P in Part & keyof C]: C[P] extends 'bytes' ? Uint8Array<ArrayBuffer> : z.input<C[P]>;
};

/** What a handler receives: validated, with defaults filled in. */
export type ParsedInput<C extends Call> = {
  [P in Part & keyof C]: C[P] extends 'bytes' ? AsyncIterable<Uint8Array> : z.output<C[P]>;
};

export type CallReply<C extends Call> = z.output<C['reply']>;

export const Id = z.string().regex(/^[\w-]{1,64}$/, 'Not an id');
export const ById = z.object({ id: Id });
export const Instant = z.iso.datetime().describe('ISO 8601, UTC');
export const Done = z.object({ done: z.literal(true) });
export const DONE = { done: true } as const;

/** Text that a person typed. NUL is refused because PostgreSQL cannot store it. */
export const text = (limit: number): z.ZodString =>
  z
    .string()
    .trim()
    .max(limit, { error: () => `At most ${limit.toLocaleString('en')} characters` })
    .refine((value) => !value.includes('\0'), 'Must not contain a NUL character');
