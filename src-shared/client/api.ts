import {
  type CallName,
  type Input,
  type JsonCallName,
  loadCall,
  type Reply,
} from '../contract/calls.ts';
import { refusal } from '../contract/problem.ts';
import type { Tokens } from '../session/schemas.ts';

export interface SendOptions {
  orgId?: string | undefined;
  tokens?: Partial<Tokens>;
  idempotencyKey?: string | undefined;
  signal?: AbortSignal | undefined;
  /** The wait for the reply's first byte, in milliseconds. */
  timeout?: number;
}

/** Makes a call and gives its successful response. Anything else throws a `Refusal`. */
export type Send = <Name extends CallName>(
  name: Name,
  input: Input<Name>,
  options?: SendOptions,
) => Promise<Response>;

export type Api<Names extends JsonCallName = JsonCallName> = <Name extends Names>(
  name: Name,
  input: Input<Name>,
  options?: SendOptions,
) => Promise<Reply<Name>>;

/** Adds reading and checking the JSON reply to a `Send`. */
export function createApi(send: Send, defaults: SendOptions = {}): Api {
  return async <Name extends JsonCallName>(
    name: Name,
    input: Input<Name>,
    options?: SendOptions,
  ): Promise<Reply<Name>> => {
    const response = await send(name, input, { ...defaults, ...options });
    return readReply(name, await response.json().catch(() => undefined));
  };
}

export async function readReply<Name extends JsonCallName>(
  name: Name,
  body: unknown,
): Promise<Reply<Name>> {
  const { reply: schema } = await loadCall(name);
  const reply = schema === 'stream' ? undefined : schema.safeParse(body);
  if (!reply?.success) {
    throw refusal('unreachable', 'The reply was cut short, or is not from a Picket server.');
  }
  return asReply<Name>(reply.data);
}

/** For what `readReply` has checked, here or in a window's host. */
export const asReply = <Name extends JsonCallName>(checked: unknown): Reply<Name> =>
  // The compiler cannot follow a schema that is looked up by a generic name.
  // oxlint-disable-next-line typescript/no-unsafe-type-assertion
  checked as Reply<Name>;
