import type { z } from 'zod';
import {
  type Outcome,
  parseOrRefuse,
  refusal,
  Refusal,
  somethingWentWrong,
} from '../contract/problem.ts';
import { type Channel, type ChannelArgument, type ChannelHandlers, CHANNELS } from './bridge.ts';

const SCHEMAS: { [Name in Channel]: z.ZodType<ChannelArgument<Name>> } = CHANNELS;

const isChannel = (name: unknown): name is Channel =>
  typeof name === 'string' && Object.hasOwn(CHANNELS, name);

/** The one place where a window's request is checked and run. It never throws. */
export async function passGate(
  handlers: Partial<ChannelHandlers>,
  channel: unknown,
  input: unknown,
  onBug: (error: unknown) => void,
): Promise<Outcome<unknown>> {
  try {
    if (!isChannel(channel)) throw refusal('forbidden', 'No such channel');
    return { ok: true, value: await run(handlers, channel, input) };
  } catch (error) {
    if (!(error instanceof Refusal)) onBug(error);
    const { problem, status } = error instanceof Refusal ? error : somethingWentWrong();
    return { ok: false, problem, status };
  }
}

function run<Name extends Channel>(
  handlers: Partial<ChannelHandlers>,
  channel: Name,
  input: unknown,
): unknown {
  const handler: ChannelHandlers[Name] | undefined = handlers[channel];
  if (!handler) throw refusal('forbidden', 'That needs the desktop app.');
  return handler(parseOrRefuse(SCHEMAS[channel], input));
}
