import { once } from 'node:events';
import { systemCodeOf } from '../../src-shared/contract/errors.ts';
import { refusal } from '../../src-shared/contract/problem.ts';
import { createServer } from '../http/server.ts';
import { requeueInterruptedJobs } from '../jobs/queue.ts';
import { newSecret } from '../session/secrets.ts';
import type { Owner } from '../workspace/folder.ts';
import { type DatabaseLocation, openWorld } from './open-world.ts';
import { startThread } from './threads.ts';

export interface Listen {
  port: number;
  host: string;
  publicUrl?: string | undefined;
  onUpgrade?: () => void;
}

export interface RunningServer extends Owner {
  stop: () => Promise<void>;
}

/** Opens and upgrades a database, then serves it and runs its jobs. */
export async function startServer(
  database: DatabaseLocation,
  { port, host, publicUrl, onUpgrade }: Listen,
): Promise<RunningServer> {
  const world = await openWorld(database, 'requests', onUpgrade);
  try {
    if (world.db.kind === 'sqlite') await requeueInterruptedJobs(world);

    const secrets = { secret: newSecret('pko'), setup_secret: newSecret('pks') };
    const server = await createServer(world, { secrets, publicUrl });
    await server.listen({ port, host }).catch((error: unknown) => {
      if (systemCodeOf(error) !== 'EADDRINUSE') throw error;
      throw refusal('wrong_state', `Port ${port} is in use. Choose another, or 0 for a free one.`);
    });
    // An error in this thread is left to end the process: its supervisor starts a sound one.
    const jobs = startThread(import.meta.url, './job-thread', database);
    const bound = server.server.address();
    return {
      ...secrets,
      url: localUrl(host, bound && typeof bound === 'object' ? bound.port : port),
      async stop() {
        jobs.postMessage('stop');
        await Promise.all([once(jobs, 'exit'), server.close()]);
        await world.db.close();
      },
    };
  } catch (error) {
    await world.db.close();
    throw error;
  }
}

function localUrl(host: string, port: number): string {
  if (host === '0.0.0.0' || host === '::') return `http://127.0.0.1:${port}`;
  return `http://${host.includes(':') ? `[${host}]` : host}:${port}`;
}
