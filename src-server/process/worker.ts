import fastify, { type FastifyBaseLogger, LogController } from 'fastify';
import { answerError } from '../http/errors.ts';
import { registerProbes } from '../operations/monitoring/probes.ts';
import { startJobThread, startMetrics } from './duties.ts';
import { type Address, listenOn } from './listen.ts';
import { type DatabaseLocation, openWorld } from './open-world.ts';

export interface RunningWorker {
  /** Where its health checks and metrics are, if anywhere. */
  url: string | null;
  stop: () => Promise<void>;
}

/** Runs a team's jobs, and serves nothing but its own health and metrics. */
export async function startWorker(
  database: DatabaseLocation,
  address: Address | null,
): Promise<RunningWorker> {
  const world = await openWorld(database, 'requests');
  const draining = new AbortController();
  const loggerInstance: FastifyBaseLogger = world.log;
  const logController = new LogController({ disableRequestLogging: true });
  const probes = fastify({ loggerInstance, logController, forceCloseConnections: true });
  probes.setErrorHandler(answerError);
  try {
    registerProbes(probes, world, {
      draining: draining.signal,
      metrics: await startMetrics(world),
    });
    const url = address && (await listenOn(probes, address));
    const jobs = startJobThread(database);
    await jobs.started;
    return {
      url,
      async stop() {
        world.log.info('Stopping');
        draining.abort();
        await jobs.stop();
        await probes.close();
        await world.db.close();
      },
    };
  } catch (error) {
    await world.db.close();
    throw error;
  }
}
