import { once } from 'node:events';
import { messageOf, systemCodeOf } from '../../src-shared/contract/errors.ts';
import { hasCode } from '../../src-shared/contract/problem.ts';
import { revealInvisible } from '../../src-shared/text/evidence.ts';
import { explain } from '../storage/faults.ts';

export const EXIT = { done: 0, failed: 1, usage: 2, someRefused: 3 } as const;
export type ExitStatus = (typeof EXIT)[keyof typeof EXIT];

export class UsageError extends Error {}

/** A result, on standard output. */
export async function print(line: string): Promise<void> {
  if (!process.stdout.write(`${line}\n`)) await once(process.stdout, 'drain');
}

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
