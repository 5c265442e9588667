import { messageOf, systemCodeOf } from '../../src-shared/contract/errors.ts';
import { hasCode } from '../../src-shared/contract/problem.ts';
import { revealInvisible } from '../../src-shared/text/evidence.ts';
import { explain } from '../storage/faults.ts';

export const EXIT = { done: 0, failed: 1, usage: 2, someRefused: 3 } as const;
export type ExitStatus = (typeof EXIT)[keyof typeof EXIT];

export class UsageError extends Error {}

// A reader such as `head` may close the pipe once it has enough. The work goes on without it.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

/** A result, on standard output. Gives whether anyone is still reading. */
export const print = (line: string): Promise<boolean> =>
  new Promise((resolve, reject) => {
    process.stdout.write(`${line}\n`, (error) =>
      error && systemCodeOf(error) !== 'EPIPE' ? reject(error) : resolve(!error),
    );
  });

/** Progress, a warning or an error, on standard error. It may quote a hostile file. */
export function say(line: string): void {
  process.stderr.write(`${revealInvisible(line)}\n`);
}

export function describeFailure(error: unknown): string {
  if (hasCode(error, 'ambiguous_dates')) {
    return `${error.message} Add --date-order day-first or --date-order month-first.`;
  }
  const isExpected = error instanceof UsageError || systemCodeOf(error) !== undefined;
  const stack = error instanceof Error && !isExpected ? error.stack : undefined;
  return explain(error)?.message ?? stack ?? messageOf(error);
}
