import { LIMITS } from '../../src-shared/contract/limits.ts';
import { refusal, type Refusal } from '../../src-shared/contract/problem.ts';
import { formatBytes } from '../../src-shared/text/count.ts';

export const RECORD_TOO_LARGE = `A record holds at most ${formatBytes(LIMITS.recordBytes)}.`;

export const recordTooLarge = (line: number): Refusal =>
  refusal('too_large', `Line ${line}: ${RECORD_TOO_LARGE}`);

export interface Line {
  number: number;
  /** Null for a line over the size limit, which is passed over without being held. */
  text: string | null;
  /** False for a last line with no line end. */
  ended: boolean;
}

/** A text's lines, a group for each piece read. */
export async function* readLines(pieces: AsyncIterable<string>): AsyncGenerator<Line[]> {
  let number = 0;
  let held: string | null = '';
  const hold = (text: string): string | null =>
    held === null || held.length + text.length > LIMITS.recordBytes ? null : held + text;

  for await (const piece of pieces) {
    const parts = piece.split('\n');
    const rest = parts.pop() ?? '';
    yield parts.map((part) => {
      const text = hold(part);
      held = '';
      return { number: (number += 1), text, ended: true };
    });
    held = hold(rest);
  }
  if (held !== '') yield [{ number: number + 1, text: held, ended: false }];
}
