export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export type Cancel = () => void;

export interface Clock {
  /** Wall time in milliseconds. Unlike a timer, it moves on while the machine sleeps. */
  now(): number;
  after(milliseconds: number, action: () => void): Cancel;
}

export const systemClock: Clock = {
  now: () => Date.now(),
  after(milliseconds, action) {
    const timer = setTimeout(action, milliseconds);
    return () => clearTimeout(timer);
  },
};

/** Resolves after the delay, or as soon as the signal aborts. */
export function pause(clock: Clock, milliseconds: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    if (signal?.aborted) return resolve();
    const finish = (): void => {
      cancel();
      signal?.removeEventListener('abort', finish);
      resolve();
    };
    const cancel = clock.after(milliseconds, finish);
    signal?.addEventListener('abort', finish);
  });
}

/** The wait before a retry, given how many have failed before it. */
export const retryDelay = (failures: number): number => Math.min(SECOND * 2 ** failures, 10_000);

export const toInstant = (time: number): string => new Date(time).toISOString();

export const toOptionalInstant = (time: number | null): string | null =>
  time === null ? null : toInstant(time);

export const timeOf = (instant: string | null): number | null =>
  instant ? Date.parse(instant) : null;
