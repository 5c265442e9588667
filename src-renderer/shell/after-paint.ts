import type { Cancel } from '../../src-shared/time/clock.ts';
import { systemClock } from '../../src-shared/time/clock.ts';

/** A few frames. A hidden window has no frames, so this is not tied to them. */
const PAINT_TIME = 60;

/** For requests that nobody is waiting for: their work would compete with drawing what was asked. */
export const afterPaint = (work: () => void): Cancel => systemClock.after(PAINT_TIME, work);
