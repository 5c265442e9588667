import { atom, useAtom, useAtomValue } from 'jotai';
import { useEffect } from 'react';
import { SECOND, systemClock } from '../../src-shared/time/clock.ts';
import { afterPaint } from '../shell/after-paint.ts';
import { queryClient } from './query-client.ts';

const hasFirstPage = atom(false);

/** False until the page that a window opens with is drawn. What the frame can do without waits for it. */
export const useHasFirstPage = (): boolean => useAtomValue(hasFirstPage);

/** For the frame, which keeps watch for all the others. */
export function useWatchForFirstPage(then: () => void): void {
  const [hasIt, setHasIt] = useAtom(hasFirstPage);
  useEffect(() => {
    if (hasIt) return then();
    const stops = [
      systemClock.after(SECOND, () => setHasIt(true)),
      queryClient.getQueryCache().subscribe((event) => {
        if (event.type === 'updated' && queryClient.isFetching() === 0)
          stops.push(afterPaint(() => setHasIt(true)));
      }),
    ];
    return () => stops.forEach((stop) => stop());
  }, [hasIt, setHasIt, then]);
}
