/** The entry point of the thread that runs jobs, away from the request loop. */
import { once } from 'node:events';
import { parentPort, workerData } from 'node:worker_threads';
import { startJobRunner } from '../jobs/runner.ts';
import { openWorld } from './open-world.ts';

if (!parentPort) throw new Error('This module runs as a thread.');
const stopRequested = once(parentPort, 'message');
const world = await openWorld(workerData, 'jobs');
const runner = startJobRunner(world);
parentPort.postMessage('started');
await stopRequested;
await runner.stop();
await world.db.close();
