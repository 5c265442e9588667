import { get, set } from 'idb-keyval';
import type { Shelf } from '../../src-shared/downloads/download.ts';
import { HostCore, type ServerAddress } from '../../src-shared/host/core.ts';
import { passGate } from '../../src-shared/host/gate.ts';
import { readPreferences } from '../../src-shared/host/state.ts';
import { userIdOf } from '../../src-shared/session/state.ts';
import { systemClock } from '../../src-shared/time/clock.ts';
import type { HostMessage, PageMessage } from './messages.ts';
import { browserPlatform, ignore } from './platform.ts';

/** A page cannot write to disk, so a file is gathered whole and then handed to the browser. */
const memoryShelf: Shelf = {
  async save({ name }, chunks) {
    const parts: Uint8Array<ArrayBuffer>[] = [];
    for await (const chunk of chunks) parts.push(new Uint8Array(chunk));
    return { name, location: URL.createObjectURL(new Blob(parts)) };
  },
};

/** Does for a browser's tabs what main does for windows. Gives the function that adds a tab. */
export async function startBrowserHost(): Promise<(port: MessagePort) => void> {
  const ports = new Set<MessagePort>();
  const post = (port: MessagePort, message: HostMessage): void => port.postMessage(message);
  let preferences = readPreferences(await get('preferences').catch(ignore));
  let address: ServerAddress | null = null;

  const core: HostCore = new HostCore({
    host: 'browser',
    clock: systemClock,
    shelf: memoryShelf,
    downloads: [],
    preferences,
    ...browserPlatform,
    // Only a page can answer a click, and one is enough to show it.
    alert(alert) {
      const [port] = ports;
      if (port) post(port, { type: 'alert', alert });
    },
    publish(notice) {
      for (const port of ports) post(port, notice);
      if (core.state.preferences !== preferences) {
        preferences = core.state.preferences;
        set('preferences', preferences).catch(ignore);
      }
      // The next person at this browser must not find the last one's reports.
      const left = userIdOf(core.state.session)
        ? undefined
        : core.state.downloads.find((it) => it.location);
      if (!left?.location) return;
      URL.revokeObjectURL(left.location);
      core.downloads.forget(left.id);
    },
  });

  core.update({ host_version: PICKET_VERSION });

  const connect = (setupSecret: string | null): Promise<void> => {
    address = { url: location.origin, setupSecret: setupSecret ?? address?.setupSecret ?? null };
    return core.connect(address);
  };
  const handlers = { ...core.handlers, retryServer: () => connect(null) };

  async function hear(port: MessagePort, message: PageMessage): Promise<void> {
    if (message.type === 'goodbye') {
      ports.delete(port);
      void core.flush();
    } else if (message.type === 'hello') {
      ports.add(port);
      post(port, { type: 'state', state: core.state });
      const { server } = core.state;
      const isSettled = server.phase === 'ready' && server.workspace.state === 'ready';
      if (!isSettled) await connect(message.setupSecret);
    } else {
      const outcome = await passGate(handlers, message.channel, message.input, console.error);
      post(port, { type: 'reply', id: message.id, outcome });
    }
  }

  return (port) => {
    port.addEventListener(
      'message',
      ({ data }: MessageEvent<PageMessage>) => void hear(port, data),
    );
    port.start();
  };
}
