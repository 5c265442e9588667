import { createApi, type Send } from '../client/api.ts';
import { hasCode } from '../contract/problem.ts';
import { count } from '../text/count.ts';
import { type Clock, pause } from '../time/clock.ts';
import { HEARTBEAT_INTERVAL } from './schemas.ts';

export const describeArrivals = (total: number): string =>
  `${count(total, 'P0 incident')} ${total === 1 ? 'has' : 'have'} arrived while you were away.`;

interface Watcher {
  clock: Clock;
  send: Send;
  signal: AbortSignal;
  onCount: (total: number) => void;
}

/** Keeps asking how many P0s have arrived, until the signal aborts or the token is refused. */
export async function watchForP0s(
  { clock, send, signal, onCount }: Watcher,
  watch_token: string,
): Promise<void> {
  while (!signal.aborted) {
    try {
      const reply = await createApi(send)('countNewP0s', { body: { watch_token } }, { signal });
      if (!signal.aborted) onCount(reply.count);
    } catch (error) {
      if (hasCode(error, 'unauthenticated')) return;
    }
    await pause(clock, HEARTBEAT_INTERVAL, signal);
  }
}
