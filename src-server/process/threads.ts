import path from 'node:path';
import { Worker } from 'node:worker_threads';

/** Starts a module beside the caller's as a thread, whether they run as source or as built. */
export const startThread = (callerUrl: string, name: string, workerData: unknown): Worker =>
  new Worker(new URL(name + path.extname(callerUrl), callerUrl), { workerData, execArgv: [] });
