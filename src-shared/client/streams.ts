import { refusal } from '../contract/problem.ts';
import type { Clock } from '../time/clock.ts';

/** A response's chunks. Fails if the server goes quiet for `patience` ms or the signal aborts. */
export async function* readBody(
  response: Response,
  clock: Clock,
  patience: number,
  signal: AbortSignal,
): AsyncGenerator<Uint8Array> {
  const reader: ReadableStreamDefaultReader<Uint8Array> | undefined = response.body?.getReader();
  if (!reader) return;
  let stalled = false;
  const stop = (): void => void reader.cancel().catch(() => {});
  signal.addEventListener('abort', stop);
  try {
    while (!signal.aborted) {
      const cancelTimer = clock.after(patience, () => {
        stalled = true;
        stop();
      });
      const chunk = await reader.read().catch(() => null);
      cancelTimer();
      if (signal.aborted) break;
      if (stalled) throw refusal('unreachable', 'The server stopped sending.');
      if (!chunk) throw refusal('unreachable', 'The connection to the server was lost.');
      if (chunk.done) return;
      yield chunk.value;
    }
    throw refusal('cancelled', 'Cancelled');
  } finally {
    signal.removeEventListener('abort', stop);
    stop();
  }
}
