import path from 'node:path';
import { Worker } from 'node:worker_threads';

/** Left to itself, V8 sizes each thread's heap by the machine's memory and is slow to collect. */
const HEAP = { maxYoungGenerationSizeMb: 32, maxOldGenerationSizeMb: 1024 };

/** Starts a module beside the caller's as a thread, whether they run as source or as built. */
export const startThread = (callerUrl: string, name: string, workerData: unknown): Worker =>
  new Worker(new URL(name + path.extname(callerUrl), callerUrl), {
    workerData,
    execArgv: [],
    resourceLimits: HEAP,
  });
