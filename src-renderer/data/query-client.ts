import { QueryClient } from '@tanstack/react-query';
import { hasCode, Refusal } from '../../src-shared/contract/problem.ts';
import { retryDelay } from '../../src-shared/time/clock.ts';

const MOST_RETRIES = 3;

/** Asking again cannot change a 4xx, unless it was about time or haste. */
export function shouldRetry(failures: number, error: unknown): boolean {
  const status = error instanceof Refusal ? error.status : 500;
  return failures < MOST_RETRIES && (status >= 500 || status === 408 || status === 429);
}

export const queryClient = new QueryClient({
  defaultOptions: {
    queries: {
      // Everything is fetched again when the server is back, so there is no call to keep trying.
      retry: (failures, error) => !hasCode(error, 'unreachable') && shouldRetry(failures, error),
      retryDelay,
      refetchOnWindowFocus: false,
      // The server says when something has changed.
      staleTime: Infinity,
      // A local server answers whether or not the machine has a network.
      networkMode: 'always',
    },
    mutations: { networkMode: 'always' },
  },
});
