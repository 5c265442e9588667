import { asReply } from '../../src-shared/client/api.ts';
import type { Notice } from '../../src-shared/host/bridge.ts';
import type { HostCore } from '../../src-shared/host/core.ts';
import type { ReportFolder } from '../../src-shared/host/desktop.ts';
import type { MadeReport } from '../../src-shared/reports/calls.ts';
import { diskShelf } from './shelf.ts';

type Host = Pick<HostCore, 'saveJobFile'> & { handlers: Pick<HostCore['handlers'], 'call'> };

/** Saves each run of a scheduled report in its folder, once, and catches up after time away. */
export class ReportFolders {
  readonly #host: () => Host;
  readonly #onChange: (folders: ReportFolder[]) => void;
  #folders: ReportFolder[];
  #isLive = false;
  #working: Promise<void> = Promise.resolve();
  #isQueued = false;

  constructor(host: () => Host, folders: ReportFolder[], onChange: (all: ReportFolder[]) => void) {
    this.#host = host;
    this.#folders = folders;
    this.#onChange = onChange;
  }

  /** It starts with the next run. */
  async choose(org_id: string, id: string, folder: string): Promise<void> {
    const saved_until = (await this.#runsOf({ org_id, id })).at(-1)?.id ?? '';
    this.#set([...this.#folders.filter((it) => it.id !== id), { id, org_id, folder, saved_until }]);
  }

  forget(id: string): void {
    this.#set(this.#folders.filter((it) => it.id !== id));
  }

  hear(notice: Notice): void {
    if (notice.type === 'changes' && notice.changes.some(({ kind }) => kind === 'reports'))
      void this.catchUp();
    if (notice.type !== 'state' || notice.state.live === this.#isLive) return;
    this.#isLive = notice.state.live;
    if (this.#isLive) void this.catchUp();
  }

  catchUp(): Promise<void> {
    if (this.#isQueued) return this.#working;
    this.#isQueued = true;
    return (this.#working = this.#working.then(async () => {
      this.#isQueued = false;
      // A folder may belong to another server, or to another user, than the present one.
      for (const folder of this.#folders) await this.#fill(folder).catch(() => {});
    }));
  }

  /** A failure shows among the downloads, and that file is tried again the next time. */
  async #fill(entry: ReportFolder): Promise<void> {
    const { id, org_id, folder, saved_until } = entry;
    for (const run of (await this.#runsOf(entry)).filter((it) => it.id > saved_until)) {
      const { state } = await this.#host().saveJobFile(org_id, run.id, diskShelf(folder));
      if (state === 'failed') return;
      this.#set(this.#folders.map((it) => (it.id === id ? { ...it, saved_until: run.id } : it)));
    }
  }

  /** Those with a file, the oldest first. */
  async #runsOf({ org_id, id }: Pick<ReportFolder, 'org_id' | 'id'>): Promise<MadeReport[]> {
    const input = { query: { recurring_id: id, limit: 100 } };
    const reply = await this.#host().handlers.call({ name: 'listReports', input, org_id });
    const { items } = asReply<'listReports'>(reply);
    return items.filter(({ state, size }) => state === 'done' && size !== null).reverse();
  }

  #set(folders: ReportFolder[]): void {
    this.#folders = folders;
    this.#onChange(folders);
  }
}
