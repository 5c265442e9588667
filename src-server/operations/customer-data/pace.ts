/** A page size that follows a measure, such as the time or the bytes that the last page took. */
export interface Pace {
  size: () => number;
  took(measure: number): void;
}

/** Starts small, because nothing is known of how large a table's rows are, or how slow to delete. */
export function createPace(target: number): Pace {
  const LARGEST = 1000;
  let size = 4;
  return {
    size: () => size,
    took(measure) {
      const factor = Math.min(2, target / Math.max(measure, 1));
      size = Math.max(1, Math.min(LARGEST, Math.round(size * factor)));
    },
  };
}
