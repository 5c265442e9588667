import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useMemo } from 'react';
import type { Reply } from '../../src-shared/contract/calls.ts';
import type { PortalEntry } from '../../src-shared/portal/entry.ts';
import { navigationFor, type NavigationNode } from '../../src-shared/portal/navigation.ts';
import { resolvePortal } from '../../src-shared/portal/resolve.ts';
import { callQuery } from '../data/calls.ts';
import { useOrganisation } from '../session/current.ts';

const AS_SHIPPED = resolvePortal([]);

export const usePortalQuery = (): UseQueryResult<Reply<'getPortal'>> =>
  useQuery(callQuery(undefined, 'getPortal', {}));

/** Undefined while it loads. If it cannot be had, the built-in one keeps the app usable. */
export function usePortal(): PortalEntry[] | undefined {
  const { data, isError } = usePortalQuery();
  return data?.entries ?? (isError ? AS_SHIPPED : undefined);
}

export function useNavigation(): NavigationNode[] {
  const entries = usePortal();
  const access = useOrganisation();
  return useMemo(() => navigationFor(entries ?? [], access), [entries, access]);
}
