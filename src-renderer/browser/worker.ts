/** The entry point of the shared worker, which holds one session for all of a browser's tabs. */
import '../../src-shared/host/no-eval.ts';
import { startBrowserHost } from './host.ts';

const host = startBrowserHost();

self.addEventListener('connect', (event) => {
  const port = event instanceof MessageEvent ? event.ports[0] : undefined;
  if (port) void host.then((addTab) => addTab(port));
});
