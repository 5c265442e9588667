import { hashKey, type QueryKey } from '@tanstack/react-query';
import { isWindowCall, outlineOf } from '../../src-shared/contract/calls.ts';
import { queryClient } from './query-client.ts';

/** For each query that was answered from the host's cache, when the server gave that answer. */
const loadedAt = new Map<string, number>();

export function noteAge(key: QueryKey, at: number | null): void {
  if (at !== null) loadedAt.set(hashKey(key), at);
  else if (loadedAt.size > 0) loadedAt.delete(hashKey(key));
}

function isOfFindings(call: unknown): boolean {
  if (typeof call !== 'string' || !isWindowCall(call)) return false;
  const { permission } = outlineOf(call);
  return 'menu' in permission && ['incidents', 'events'].includes(permission.menu);
}

/** When the oldest list or record in this window was last known to be right. */
export function oldestShown(offlineSince: number): number {
  const shown = queryClient.getQueryCache().findAll({ type: 'active' });
  const times = shown.flatMap(({ queryHash, meta }) =>
    isOfFindings(meta?.call) ? (loadedAt.get(queryHash) ?? []) : [],
  );
  return Math.min(offlineSince, ...times);
}
