import { setFlagsFromString } from 'node:v8';

/**
 * On a machine with much memory, V8 lets each thread's heap grow to four times what is alive in it
 * before it collects. This holds for every thread of the process.
 */
export function keepHeapsSmall(): void {
  for (const flag of (process.env.VF ?? '--heap-growing-percent=20').split(' '))
    setFlagsFromString(flag);
}
