import { performance } from 'node:perf_hooks';
import { getHeapSpaceStatistics, type HeapSpaceInfo, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/**
 * On a machine with much memory, V8 lets each thread's heap grow to four times what is alive in it
 * before it collects. This holds for every thread of the process.
 */
export function keepHeapsSmall(): void {
  setFlagsFromString('--heap-growing-percent=20');
  // New objects get a fixed space: what this thread has now, and up to 8 MB in those that it starts.
  setFlagsFromString('--semi-space-growth-factor=1');
  setFlagsFromString('--min-semi-space-size=8');
}

export const LARGE_FILE = 1024 * 1024;

type Collection = { type: 'minor' } | { type: 'major'; flavor: 'last-resort' };

let collector: ((options: Collection) => void) | undefined;

function collect(options: Collection): void {
  if (!collector) setFlagsFromString('--expose-gc');
  collector ??= runInNewContext('gc');
  collector?.(options);
}

/**
 * Call it after each chunk of a large file. A buffer takes next to nothing of the heap, so a stream of
 * them prompts no collection until each thread holds some 64 MB, which the process then keeps.
 */
export const releaseBuffers = (): void => collect({ type: 'minor' });

const SPELL = 2000;
const MEGABYTE = 1024 * 1024;
/** More than the space for new objects, so that everyday requests bring on no pause. */
const WORTH_A_PAUSE = 12 * MEGABYTE;
/** After so many quiet spells, nobody is likely to notice one. */
const LONG_QUIET = 5;

/** The room that the heap takes, and how much of it is for objects that have lasted a while. */
function measure(): { all: number; old: number } {
  const spaces = getHeapSpaceStatistics();
  const sum = (some: HeapSpaceInfo[]): number =>
    some.reduce((total, it) => total + it.physical_space_size, 0);
  return { all: sum(spaces), old: sum(spaces.filter((it) => !it.space_name.startsWith('new_'))) };
}

/** V8 keeps the room that a burst of work took. This thread gives it back at its next quiet moment. */
export function trimHeapWhenIdle(): void {
  let trimmed = { all: -Infinity, old: -Infinity };
  let [quietSpells, since] = [0, performance.eventLoopUtilization()];
  setInterval(() => {
    quietSpells = performance.eventLoopUtilization(since).utilization < 0.01 ? quietSpells + 1 : 0;
    const { all, old } = measure();
    const isDue =
      (quietSpells > 0 && all > trimmed.all + WORTH_A_PAUSE) ||
      (quietSpells >= LONG_QUIET && old > trimmed.old + MEGABYTE / 2);
    if (isDue) {
      collect({ type: 'major', flavor: 'last-resort' });
      trimmed = measure();
    }
    since = performance.eventLoopUtilization();
  }, SPELL).unref();
}
