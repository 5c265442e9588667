import type { z } from 'zod';
import type { Cancel, Clock } from '../time/clock.ts';

export type Compartment = 'cache' | 'outbox' | 'drafts' | 'visit';

/** Where a host keeps one user's things for one server, encrypted. None of its functions fails. */
export interface Locker {
  read(name: Compartment): Promise<string | null>;
  /** Null removes it. */
  write(name: Compartment, text: string | null): Promise<void>;
}

/** What is missing or damaged reads as nothing. */
export async function readFrom<Value>(
  locker: Locker,
  name: Compartment,
  schema: z.ZodType<Value>,
): Promise<Value | undefined> {
  try {
    return schema.parse(JSON.parse((await locker.read(name)) ?? ''));
  } catch {
    return undefined;
  }
}

/** Where nothing can be stored, unsent work still outlives a time-out, for as long as the host runs. */
export function withMemory(locker: Locker): Locker {
  const written = new Map<Compartment, string | null>();
  return {
    read: async (name) => (written.has(name) ? (written.get(name) ?? null) : locker.read(name)),
    write(name, text) {
      if (name !== 'cache') written.set(name, text);
      return locker.write(name, text);
    },
  };
}

/** Writes one compartment, a write at a time and always the latest text. */
export class Saver {
  readonly #clock: Clock;
  readonly #write: () => Promise<void>;
  #last: Promise<void> = Promise.resolve();
  #cancel: Cancel | null = null;

  constructor(clock: Clock, locker: Locker, name: Compartment, text: () => string | null) {
    this.#clock = clock;
    this.#write = () => locker.write(name, text());
  }

  within(milliseconds: number): void {
    this.#cancel ??= this.#clock.after(milliseconds, () => void this.now());
  }

  now(): Promise<void> {
    this.#cancel?.();
    this.#cancel = null;
    return (this.#last = this.#last.then(this.#write));
  }

  /** Resolves once nothing is left to write. */
  flush(): Promise<void> {
    return this.#cancel ? this.now() : this.#last;
  }
}
