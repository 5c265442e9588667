import path from 'node:path';
import { Worker } from 'node:worker_threads';

/** Starts a module beside the caller's as a thread, whether they run as source or as built. */
export const startThread = (
  callerUrl: string,
  name: string,
  workerData: unknown,
  youngMegabytes: number,
): Worker =>
  new Worker(new URL(name + path.extname(callerUrl), callerUrl), {
    workerData,
    execArgv: [],
    // Left to itself, V8 sizes each thread's heap by the machine's memory.
    resourceLimits: { maxYoungGenerationSizeMb: youngMegabytes, maxOldGenerationSizeMb: 1024 },
  });
