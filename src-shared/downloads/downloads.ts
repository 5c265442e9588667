import { createApi, type Send } from '../client/api.ts';
import { readBody } from '../client/streams.ts';
import { COMMENT_CALLS } from '../comments/calls.ts';
import { messageOf } from '../contract/errors.ts';
import { notFound, refusal } from '../contract/problem.ts';
import { Job } from '../jobs/calls.ts';
import type { AskedReport } from '../reports/request.ts';
import { reportFileName } from '../reports/kinds.ts';
import { type Clock, pause } from '../time/clock.ts';
import {
  type AssetFileRequest,
  type AttachmentRequest,
  type Download,
  isUnderWay,
  type Shelf,
} from './download.ts';
import { safeFileName } from './file-name.ts';

/** The wait for the first byte, and between chunks. */
const PATIENCE = 8000;
const POLL_INTERVAL = 250;
const HISTORY_LENGTH = 100;

export interface DownloadsOptions {
  clock: Clock;
  shelf: Shelf;
  history: Download[];
  onChange: (downloads: Download[]) => void;
}

/** Asks for reports, waits for them and puts them on the host's shelf. */
export class Downloads {
  readonly #options: DownloadsOptions;
  readonly #aborts = new Map<string, AbortController>();
  #list: Download[];

  constructor(options: DownloadsOptions) {
    this.#options = options;
    this.#list = options.history;
  }

  async run(send: Send, orgId: string, request: AskedReport): Promise<Download> {
    const { id } = await createApi(send, { orgId })('requestReport', { body: request });
    return this.#saveJobFile(send, orgId, id, reportFileName(request));
  }

  async fetchJobFile(send: Send, orgId: string, id: string, shelf?: Shelf): Promise<Download> {
    const { name } = await createApi(send, { orgId })('getJob', { params: { id } });
    return this.#saveJobFile(send, orgId, id, safeFileName(name), shelf);
  }

  async fetchAttachment(
    send: Send,
    { org_id, kind, params, name }: AttachmentRequest,
  ): Promise<Download> {
    const id = params.attachment_id;
    if (this.#aborts.has(id)) return this.get(id);
    return this.#save(id, safeFileName(name), (signal) =>
      send(COMMENT_CALLS[kind].download, { params }, { orgId: org_id, signal, timeout: PATIENCE }),
    );
  }

  async fetchAssetFile(send: Send, { org_id, id, name }: AssetFileRequest): Promise<Download> {
    if (this.#aborts.has(id)) return this.get(id);
    return this.#save(id, safeFileName(name), (signal) =>
      send('downloadAssetFile', { params: { id } }, { orgId: org_id, signal, timeout: PATIENCE }),
    );
  }

  async #saveJobFile(
    send: Send,
    orgId: string,
    id: string,
    name: string,
    shelf?: Shelf,
  ): Promise<Download> {
    const download = await this.#save(
      id,
      name,
      (signal) => this.#awaitFile(send, orgId, id, signal),
      shelf,
    );
    // The job may have finished already, and then there is nothing to stop.
    if (download.state === 'cancelled')
      await createApi(send, { orgId })('cancelJob', { params: { id } }).catch(() => {});
    return download;
  }

  /** Resolves when the download has ended, however it ended. */
  async #save(
    id: string,
    name: string,
    fetch: (signal: AbortSignal) => Promise<Response>,
    shelf = this.#options.shelf,
  ): Promise<Download> {
    const { clock } = this.#options;
    const abort = new AbortController();
    this.#aborts.set(id, abort);
    const download: Download = {
      id,
      name,
      state: 'preparing',
      progress: 0,
      bytes: 0,
      location: null,
      error: null,
      started_at: clock.now(),
    };
    this.#publish([download, ...this.#list.filter((it) => it.id !== id)].slice(0, HISTORY_LENGTH));
    try {
      const response = await fetch(abort.signal);
      const saved = await shelf.save(download, this.#chunksOf(response, id, abort.signal));
      this.#update(id, { ...saved, state: 'done', progress: 1 });
    } catch (error) {
      if (abort.signal.aborted) {
        this.#update(id, { state: 'cancelled' });
      } else {
        this.#update(id, { state: 'failed', error: messageOf(error) });
      }
    } finally {
      this.#aborts.delete(id);
    }
    return this.#list.find((item) => item.id === id) ?? { ...download, state: 'cancelled' };
  }

  get(id: string): Download {
    const download = this.#list.find((item) => item.id === id);
    if (!download) throw notFound('Download');
    return download;
  }

  cancel(id: string): void {
    this.#aborts.get(id)?.abort();
  }

  /** Takes a download off the list. Its file stays. */
  forget(id: string): void {
    this.#publish(this.#list.filter((item) => item.id !== id || isUnderWay(item)));
  }

  async #awaitFile(send: Send, orgId: string, id: string, signal: AbortSignal): Promise<Response> {
    while (!signal.aborted) {
      const options = { orgId, signal, timeout: PATIENCE };
      const response = await send('downloadJobFile', { params: { id } }, options);
      if (response.status !== 202) return response;
      this.#update(id, { progress: Job.parse(await response.json()).progress });
      await pause(this.#options.clock, POLL_INTERVAL, signal);
    }
    throw refusal('cancelled', 'Cancelled');
  }

  async *#chunksOf(
    response: Response,
    id: string,
    signal: AbortSignal,
  ): AsyncGenerator<Uint8Array> {
    const { clock } = this.#options;
    // A proxy that compresses the reply leaves its length unknown.
    const length = response.headers.has('content-encoding')
      ? 0
      : Number(response.headers.get('content-length'));
    let bytes = 0;
    let shownAt = -Infinity;
    for await (const chunk of readBody(response, clock, PATIENCE, signal)) {
      yield chunk;
      bytes += chunk.length;
      if (clock.now() - shownAt < POLL_INTERVAL) continue;
      shownAt = clock.now();
      this.#update(id, { state: 'saving', bytes, progress: length ? bytes / length : 0 });
    }
    if (bytes < length) throw refusal('unreachable', 'The server sent only part of the file.');
    this.#update(id, { bytes });
  }

  #update(id: string, change: Partial<Download>): void {
    this.#publish(this.#list.map((item) => (item.id === id ? { ...item, ...change } : item)));
  }

  #publish(list: Download[]): void {
    this.#list = list;
    this.#options.onChange(list);
  }
}
