import { z } from 'zod';
import { type Clock, DAY, SECOND } from '../time/clock.ts';
import { type Locker, readFrom, Saver } from './locker.ts';

export const MOST_CACHED_CHARACTERS = 4_000_000;
const KEPT_FOR = 14 * DAY;
const SAVE_INTERVAL = 10 * SECOND;

const Saved = z.array(z.tuple([z.string(), z.number(), z.unknown()]));

export interface Kept {
  value: unknown;
  /** When the server gave it. Null when that was just now. */
  loaded_at: number | null;
}

/** The answers last loaded. When it is full, those used longest ago make room. */
export class ReadCache {
  readonly #clock: Clock;
  readonly #saver: Saver;
  readonly #loading: Promise<void>;
  /** As JSON, so that saving them all is one join. */
  readonly #entries = new Map<string, { at: number; json: string }>();
  #size = 0;
  #wasCleared = false;

  constructor(clock: Clock, locker: Locker) {
    this.#clock = clock;
    this.#saver = new Saver(clock, locker, 'cache', () => this.#print());
    this.#loading = this.#load(locker);
  }

  has(key: string): boolean {
    return this.#entries.has(key);
  }

  async get(key: string): Promise<Kept | undefined> {
    await this.#loading;
    const entry = this.#entries.get(key);
    if (!entry || entry.at < this.#clock.now() - KEPT_FOR) return undefined;
    return { value: JSON.parse(entry.json), loaded_at: entry.at };
  }

  put(key: string, value: unknown): void {
    this.forget(key);
    const json = JSON.stringify(value);
    if (json.length > MOST_CACHED_CHARACTERS / 4) return;
    this.#add(key, { at: this.#clock.now(), json });
    for (const oldest of this.#entries.keys()) {
      if (this.#size <= MOST_CACHED_CHARACTERS) break;
      // A window cannot open without these, and asks for them only once.
      if (!/^get(Session|Access|Portal) /.test(oldest)) this.forget(oldest);
    }
  }

  forget(key: string): void {
    const entry = this.#entries.get(key);
    if (entry) this.#size -= key.length + entry.json.length;
    this.#entries.delete(key);
    this.#saver.within(SAVE_INTERVAL);
  }

  /** For when the user's rights may have shrunk. */
  forgetWhere(test: (key: string) => boolean): void {
    for (const key of this.#entries.keys()) if (test(key)) this.forget(key);
  }

  clear(): Promise<void> {
    this.#wasCleared = true;
    this.forgetWhere(() => true);
    return this.#saver.now();
  }

  async flush(): Promise<void> {
    await this.#loading;
    await this.#saver.flush();
  }

  #add(key: string, entry: { at: number; json: string }): void {
    this.#entries.set(key, entry);
    this.#size += key.length + entry.json.length;
  }

  async #load(locker: Locker): Promise<void> {
    const saved = (await readFrom(locker, 'cache', Saved)) ?? [];
    if (this.#wasCleared) return;
    for (const [key, at, value] of saved) {
      if (!this.has(key) && at > this.#clock.now() - KEPT_FOR)
        this.#add(key, { at, json: JSON.stringify(value) });
    }
  }

  #print(): string | null {
    const lines = [...this.#entries].map(
      ([key, { at, json }]) => `[${JSON.stringify(key)},${at},${json}]`,
    );
    return lines.length > 0 ? `[${lines.join()}]` : null;
  }
}
