import { z } from 'zod';
import type { Change } from '../changes/calls.ts';
import { WHOLE_SERVER } from '../changes/calls.ts';
import { hasCode, Refusal } from '../contract/problem.ts';
import { SECOND } from '../time/clock.ts';
import { WorkspaceInfo } from '../workspace/calls.ts';
import { type Kept, ReadCache } from './cache.ts';
import { Drafts } from './drafts.ts';
import { isKept } from './kept-calls.ts';
import { type Locker, Saver } from './locker.ts';
import { Outbox, type OutboxOptions } from './outbox.ts';

/** What the app needs in order to start while the server is away. */
export const Visit = z.object({ workspace: WorkspaceInfo, active_at: z.number() });
export type Visit = z.output<typeof Visit>;

/** How long to wait for the server when there is an older answer to show. */
const PATIENCE = 15 * SECOND;
const VISIT_INTERVAL = 10 * SECOND;

export interface Reading {
  name: string;
  org_id?: string | undefined;
  input: unknown;
}

export interface DeskOptions extends OutboxOptions {
  /** Only a team server is worth a cache on disk: a local one starts with the app. */
  keepsReads: boolean;
  visit: () => Visit | null;
}

const NOWHERE: Locker = { read: async () => null, write: async () => {} };

const keyOf = ({ name, org_id, input }: Reading): string =>
  `${name} ${org_id ?? ''} ${JSON.stringify(input)}`;

/** All that a host holds for one user of one server: the cache, the outbox and the drafts. */
export class Desk {
  readonly outbox: Outbox;
  readonly drafts: Drafts;
  readonly #cache: ReadCache;
  readonly #visit: Saver;
  #isOpen = true;

  constructor(options: DeskOptions) {
    const { clock, locker, keepsReads, visit } = options;
    const ofReads = keepsReads ? locker : NOWHERE;
    this.outbox = new Outbox(options);
    this.drafts = new Drafts(clock, locker);
    this.#cache = new ReadCache(clock, ofReads);
    this.#visit = new Saver(clock, ofReads, 'visit', () => {
      const latest = visit();
      return latest && JSON.stringify(latest);
    });
    this.noteVisit();
  }

  /** Asks the server, and falls back on its last answer. While it is away, that comes first. */
  async read(
    reading: Reading,
    isOffline: boolean,
    fetch: (timeout?: number) => Promise<unknown>,
  ): Promise<Kept> {
    if (!isKept(reading.name)) return { value: await fetch(), loaded_at: null };
    const key = keyOf(reading);
    const known = isOffline && (await this.#cache.get(key));
    if (known) return known;
    try {
      const value = await fetch(this.#cache.has(key) ? PATIENCE : undefined);
      if (this.#isOpen) this.#cache.put(key, value);
      return { value, loaded_at: null };
    } catch (error) {
      const isDenied = error instanceof Refusal && [403, 404].includes(error.status);
      if (isDenied && this.#isOpen) this.#cache.forget(key);
      const kept = hasCode(error, 'unreachable') && (await this.#cache.get(key));
      if (!kept) throw error;
      return kept;
    }
  }

  /** What was loaded under other rights goes. The windows then load what they show again. */
  hear(changes: Change[]): void {
    for (const { kind, org_id } of changes) {
      if (kind !== 'access') continue;
      this.#cache.forgetWhere((key) => org_id === WHOLE_SERVER || key.includes(org_id));
    }
  }

  noteVisit(): void {
    this.#visit.within(VISIT_INTERVAL);
  }

  async flush(): Promise<void> {
    await Promise.all([this.#cache.flush(), this.drafts.flush(), this.#visit.flush()]);
  }

  /** Unsent work stays for the user's next sign-in either way. */
  async close(reads: 'keep' | 'clear'): Promise<void> {
    this.#isOpen = false;
    if (reads === 'clear') await Promise.all([this.#cache.clear(), this.#visit.now()]);
    await Promise.all([this.outbox.close(), this.flush()]);
  }
}
