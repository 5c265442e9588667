import { z } from 'zod';
import type { Clock } from '../time/clock.ts';
import { type Locker, readFrom, Saver } from './locker.ts';

const SAVE_DELAY = 300;

/** One user's unsent text, by the organisation and the record that it is about. */
export class Drafts {
  readonly #saver: Saver;
  readonly #loading: Promise<void>;
  #texts = new Map<string, string>();

  constructor(clock: Clock, locker: Locker) {
    this.#saver = new Saver(clock, locker, 'drafts', () =>
      this.#texts.size > 0 ? JSON.stringify([...this.#texts]) : null,
    );
    this.#loading = this.#load(locker);
  }

  async all(): Promise<[string, string][]> {
    await this.#loading;
    return [...this.#texts];
  }

  async set(key: string, text: string): Promise<void> {
    await this.#loading;
    if (text) this.#texts.set(key, text);
    else this.#texts.delete(key);
    this.#saver.within(SAVE_DELAY);
  }

  flush(): Promise<void> {
    return this.#saver.flush();
  }

  async #load(locker: Locker): Promise<void> {
    this.#texts = new Map(
      await readFrom(locker, 'drafts', z.array(z.tuple([z.string(), z.string()]))),
    );
  }
}
