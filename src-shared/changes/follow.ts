import { createParser } from 'eventsource-parser';
import type { Send } from '../client/api.ts';
import { readBody } from '../client/streams.ts';
import { type Clock, pause, retryDelay } from '../time/clock.ts';
import { Change, KEEP_ALIVE_INTERVAL } from './calls.ts';

export interface Follower {
  clock: Clock;
  send: Send;
  signal: AbortSignal;
  onChanges: (changes: Change[]) => void;
  /** Changes may have been missed while it was false. */
  onConnected: (connected: boolean) => void;
}

/** Listens to the server's changes until the signal aborts, reconnecting as often as needed. */
export async function followChanges(follower: Follower): Promise<void> {
  const { clock, send, signal, onChanges, onConnected } = follower;
  for (let failures = 0; !signal.aborted; failures += 1) {
    try {
      const response = await send('streamChanges', {}, { signal });
      failures = 0;
      onConnected(true);
      const decoder = new TextDecoder();
      const parser = createParser({
        onEvent: ({ data }) => onChanges(knownChanges(JSON.parse(data))),
      });
      for await (const chunk of readBody(response, clock, 3 * KEEP_ALIVE_INTERVAL, signal)) {
        parser.feed(decoder.decode(chunk, { stream: true }));
      }
    } catch {
      // However the stream ended, the answer is to show it and connect again.
    }
    if (!signal.aborted) onConnected(false);
    await pause(clock, retryDelay(failures), signal);
  }
}

/** A newer server may send kinds that this build has no screen for. */
const knownChanges = (message: unknown): Change[] =>
  Array.isArray(message) ? message.flatMap((item) => Change.safeParse(item).data ?? []) : [];
