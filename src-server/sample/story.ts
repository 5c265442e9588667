import type { Magnitude } from '../../src-shared/events/magnitude.ts';
import type { ModuleKey } from '../../src-shared/events/modules.ts';

/** Cells by their column. A date is written as days from now, such as `+9d`. */
export type Cells = Record<string, string>;

/** One kind of fictional finding about a fictional bank, under names reserved for examples. */
export interface Story {
  module: ModuleKey;
  issue: string;
  title: string;
  magnitude: Magnitude;
  description: string;
  tags: string;
  /** What all of its findings have. */
  shared?: Cells;
  findings: Cells[];
}

export const each = (names: string, cells: (name: string) => Cells): Cells[] =>
  names.split(' ').map(cells);

export const own = (name: string): string => `${name}.examplebank.example`;
