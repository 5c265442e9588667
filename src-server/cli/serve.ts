import { once } from 'node:events';
import { createApi } from '../../src-shared/client/api.ts';
import { createHttpSend } from '../../src-shared/client/http.ts';
import { refusal } from '../../src-shared/contract/problem.ts';
import { pause, systemClock } from '../../src-shared/time/clock.ts';
import type { LaunchMessage } from '../../src-shared/workspace/launch.ts';
import { type Place, reachWorkspace } from '../process/reach.ts';
import type { Listen } from '../process/start.ts';
import { describeFailure, print, say } from './output.ts';
import { placeOf, type PlaceOptions } from './place.ts';

type ServeOptions = PlaceOptions & Listen & { supervised?: true };

const OWNER_CHECK_INTERVAL = 500;

export function serve(options: ServeOptions): Promise<void> {
  const stopping = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => stopping.abort());
  const run = options.supervised ? serveForSupervisor : serveInTerminal;
  return run(placeOf(options), options, stopping.signal);
}

const aborted = (signal: AbortSignal): Promise<unknown> =>
  signal.aborted ? Promise.resolve() : once(signal, 'abort');

async function serveInTerminal(place: Place, listen: Listen, stopping: AbortSignal): Promise<void> {
  const server = await reachWorkspace(place, listen);
  if (!server.own)
    throw refusal('wrong_state', `This workspace is already served at ${server.url}`);
  try {
    const { state } = await createApi(createHttpSend(() => server.url))('getWorkspace', {}).catch(
      () => ({ state: 'ready' }),
    );
    await print(`listening on ${server.url}`);
    const link = `${listen.publicUrl?.replace(/\/$/, '') ?? server.url}/#setup=${server.setup_secret}`;
    if (state !== 'ready') say(`This workspace has no owner yet. Open ${link}`);
    await aborted(stopping);
  } finally {
    await server.stop();
  }
}

/** Points the app at the workspace's owner, and becomes that owner as soon as there is none. */
async function serveForSupervisor(
  place: Place,
  listen: Listen,
  stopping: AbortSignal,
): Promise<void> {
  const tell = (message: LaunchMessage): Promise<unknown> =>
    new Promise((resolve) => (process.send ? process.send(message, resolve) : resolve(null)));
  const onUpgrade = (): void => void tell({ type: 'upgrading' });
  let told: string | undefined;
  try {
    while (!stopping.aborted) {
      const server = await reachWorkspace(place, { ...listen, onUpgrade });
      const { url, setup_secret } = server;
      if (told !== setup_secret) await tell({ type: 'ready', url, setup_secret });
      told = setup_secret;
      if (server.own) await aborted(stopping).then(server.stop);
      else await pause(systemClock, OWNER_CHECK_INTERVAL, stopping);
    }
  } catch (error) {
    await tell({ type: 'failed', message: describeFailure(error) });
    throw error;
  }
}
