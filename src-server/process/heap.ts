import { setFlagsFromString } from 'node:v8';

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
