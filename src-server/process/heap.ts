import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/**
 * On a machine with much memory, V8 lets each thread's heap grow to four times what is alive in it
 * before it collects. This holds for every thread of the process.
 */
export function keepHeapsSmall(): void {
  setFlagsFromString('--heap-growing-percent=20');
  // New objects get a fixed space: what this thread has now, and up to 8 MB in those that it starts.
  setFlagsFromString('--semi-space-growth-factor=1');
  setFlagsFromString('--min-semi-space-size=8');
}

export const LARGE_FILE = 1024 * 1024;

let collect: ((options: { type: 'minor' }) => void) | undefined;

/**
 * Call it after each chunk of a large file. A buffer takes next to nothing of the heap, so a stream of
 * them prompts no collection until each thread holds some 64 MB, which the process then keeps.
 */
export function releaseBuffers(): void {
  if (!collect) setFlagsFromString('--expose-gc');
  collect ??= runInNewContext('gc');
  collect?.({ type: 'minor' });
}
