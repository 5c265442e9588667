import { useEffect, useState } from 'react';
import { SECOND, systemClock } from '../../src-shared/time/clock.ts';
import { queryClient } from './query-client.ts';

/** False until the page that a window opens with has its data. What the frame can do without waits for it. */
export function useHasFirstPage(): boolean {
  const [hasIt, setHasIt] = useState(false);
  useEffect(() => {
    if (hasIt) return undefined;
    const stopWaiting = systemClock.after(SECOND, () => setHasIt(true));
    const stopListening = queryClient.getQueryCache().subscribe((event) => {
      if (event.type === 'updated' && queryClient.isFetching() === 0) setHasIt(true);
    });
    return () => [stopWaiting, stopListening].forEach((stop) => stop());
  }, [hasIt]);
  return hasIt;
}
