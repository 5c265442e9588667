import { notFound, type Outcome, refusal, unwrap } from '../../src-shared/contract/problem.ts';
import type { Download } from '../../src-shared/downloads/download.ts';
import type {
  Bridge,
  Channel,
  ChannelHandlers,
  ChannelReply,
  Notice,
} from '../../src-shared/host/bridge.ts';
import { passGate } from '../../src-shared/host/gate.ts';
import type { HostMessage, PageMessage } from './messages.ts';

/** Without shared workers, the tab hosts a session of its own. */
function connectToHost(): MessagePort {
  if (typeof SharedWorker === 'function') {
    return new SharedWorker(new URL('./worker.ts', import.meta.url), { type: 'module' }).port;
  }
  const { port1, port2 } = new MessageChannel();
  void import('./host.ts').then(async ({ startBrowserHost }) => (await startBrowserHost())(port2));
  return port1;
}

/** The secret arrives in the link that the server printed. It is kept out of the address bar. */
function takeSetupSecret(): string | null {
  const given = new URLSearchParams(location.hash.slice(1)).get('setup');
  if (given) {
    sessionStorage.setItem('setup', given);
    history.replaceState(null, '', location.pathname);
  }
  return sessionStorage.getItem('setup');
}

function handToBrowser(download: Download | undefined): void {
  if (!download?.location) throw notFound('Download');
  Object.assign(document.createElement('a'), {
    href: download.location,
    download: download.name,
  }).click();
}

async function copyText({ text }: { text: string }): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    throw refusal('forbidden', 'This browser does not let the page use the clipboard.');
  }
}

/** The bridge in a browser: the worker answers, but for the few things that only a page can do. */
export function browserBridge(): Bridge {
  const port = connectToHost();
  const post = (message: PageMessage): void => port.postMessage(message);
  const listeners = new Set<(notice: Notice) => void>();
  const waiting = new Map<number, (outcome: Outcome<unknown>) => void>();
  let lastId = 0;

  port.addEventListener('message', ({ data }: MessageEvent<HostMessage>) => {
    if (data.type !== 'reply') return listeners.forEach((listener) => listener(data));
    waiting.get(data.id)?.(data.outcome);
    waiting.delete(data.id);
  });
  port.start();
  const greet = (): void => post({ type: 'hello', setupSecret: takeSetupSecret() });
  greet();
  addEventListener('hashchange', greet);
  addEventListener('pageshow', ({ persisted }) => persisted && greet());
  addEventListener('pagehide', () => post({ type: 'goodbye' }));

  const askWorker = (channel: Channel, input: unknown): Promise<Outcome<unknown>> =>
    new Promise((resolve) => {
      waiting.set((lastId += 1), resolve);
      post({ type: 'invoke', id: lastId, channel, input });
    });

  // The gate's handlers are typed by channel, which a message between threads cannot carry.
  const typed = <Name extends Channel>(
    _channel: Name,
    outcome: Outcome<unknown>,
  ): Outcome<ChannelReply<Name>> =>
    // oxlint-disable-next-line typescript/no-unsafe-type-assertion
    outcome as Outcome<ChannelReply<Name>>;

  async function fetchAndSave(
    channel: 'download' | 'downloadJobFile' | 'downloadAttachment' | 'downloadAssetFile',
    input: unknown,
  ): Promise<Download> {
    const download = unwrap(typed(channel, await askWorker(channel, input)));
    if (download.state === 'done') handToBrowser(download);
    return download;
  }

  const inPage: Partial<ChannelHandlers> = {
    openWindow: ({ route }) => void window.open(route, '_blank', 'noopener'),
    copyText,
    download: (input) => fetchAndSave('download', input),
    downloadJobFile: (input) => fetchAndSave('downloadJobFile', input),
    downloadAssetFile: (input) => fetchAndSave('downloadAssetFile', input),
    downloadAttachment: (input) => fetchAndSave('downloadAttachment', input),
    async openDownload({ id }) {
      const { downloads } = unwrap(typed('getState', await askWorker('getState', null)));
      handToBrowser(downloads.find((download) => download.id === id));
    },
  };

  return {
    invoke: async (channel, input) =>
      typed(
        channel,
        await (channel in inPage
          ? passGate(inPage, channel, input, console.error)
          : askWorker(channel, input)),
      ),
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}
