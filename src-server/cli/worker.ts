import { startWorker } from '../process/worker.ts';
import { print, UsageError } from './output.ts';
import type { PlaceOptions } from './place.ts';
import { aborted, stopSignal } from './signals.ts';

export async function work(options: PlaceOptions & { host: string; port?: number }): Promise<void> {
  const { database, host, port } = options;
  if (!database) {
    throw new UsageError('A worker needs --database. A local workspace runs its own jobs.');
  }
  process.env.PICKET_LOG_LEVEL ||= 'info';
  const stopping = stopSignal();
  const worker = await startWorker({ url: database }, port === undefined ? null : { host, port });
  try {
    if (worker.url) await print(`listening on ${worker.url}`);
    await print('waiting for jobs');
    await aborted(stopping);
  } finally {
    await worker.stop();
  }
}
