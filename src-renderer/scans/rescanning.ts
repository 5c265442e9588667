import type { Input } from '../../src-shared/contract/calls.ts';
import { hasCode } from '../../src-shared/contract/problem.ts';
import { RESCAN_FAULT } from '../../src-shared/scans/fault.ts';
import { count } from '../../src-shared/text/count.ts';
import { writeOnce } from '../data/calls.ts';
import { toast, toastError } from '../shell/toasts.ts';

/** Starts rescans, and says what became of the request. Gives whether any started. */
export async function rescan(orgId: string, body: Input<'startRescans'>['body']): Promise<boolean> {
  try {
    const { started, refused } = await writeOnce(orgId, 'startRescans', { body });
    const messages = refused.map(({ message }) => message);
    const reasons = [...new Set(messages)].map(
      (one) => `${count(messages.filter((it) => it === one).length, 'event')} left out: ${one}`,
    );
    const text = [`Rescanning ${count(started, 'event')}.`, ...reasons].join(' ');
    toast('info', text, refused.length > 0 ? { timeout: 15_000 } : undefined);
    return true;
  } catch (error) {
    toastError(hasCode(error, 'internal') ? RESCAN_FAULT : 'Not rescanned', error);
    return false;
  }
}
